def _confine(keeps_packages: bool) -> None:
    """Hides from `import` every folder that a site would lack, even one added to sys.path later."""
    import os
    import sys

    # The flag -S would hide installed packages too, but also take away `exit`.
    sys.path = [path for path in sys.path if keeps_packages or not path.endswith("-packages")]
    offered = os.environ["JUDGE_PYTHON_PATH"].split(os.pathsep)
    allowed = tuple(path for path in sys.path + offered if path)

    def no_finder(path: str) -> None:
        if path.startswith(allowed):
            raise ImportError("the usual finder takes this folder")

    sys.path_hooks.insert(0, no_finder)  # type: ignore
