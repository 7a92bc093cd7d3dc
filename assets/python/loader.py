def _bundle(sources: "dict[str, str | bytes]") -> None:
    """Makes the modules in `sources`, by their paths, available to `import`."""
    import sys
    from importlib.machinery import ModuleSpec
    from types import ModuleType

    class Loader:
        def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
            stem = name.replace(".", "/")
            for path in (stem + "/__init__.py", stem + ".py"):
                if path in sources:
                    is_package = path != stem + ".py"
                    return ModuleSpec(name, self, origin=path, is_package=is_package)  # type: ignore
            return None

        def create_module(self, spec: ModuleSpec) -> None:
            return None

        def exec_module(self, module: ModuleType) -> None:
            path = vars(module)["__spec__"].origin
            code = compile(sources[path], path, "exec", dont_inherit=True)
            exec(code, vars(module))  # noqa: S102

    sys.meta_path.insert(0, Loader())
