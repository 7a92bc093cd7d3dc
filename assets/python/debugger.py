def _debug(script: str) -> None:
    """Runs the script under pdb, which keeps the terminal while the script reads its case."""
    import os
    import pdb  # noqa: T100
    import sys
    import traceback

    debugger = pdb.Pdb()
    case = os.environ.pop("JUDGE_DEBUG_INPUT", None)
    if case:
        debugger = pdb.Pdb(stdin=os.fdopen(os.dup(0)), stdout=sys.stdout)
        os.dup2(os.open(case, os.O_RDONLY), 0)
    path, _, lines = os.environ.pop("JUDGE_DEBUG_STOPS").rpartition(":")
    for line in lines.split():
        debugger.set_break(debugger.canonic(path), int(line))
    if lines:
        debugger.rcLines.append("continue")
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec")
    try:
        debugger.run(code)
    except Exception as error:  # noqa: BLE001
        traceback.print_exception(type(error), error, None)
        debugger.reset()
        debugger.interaction(None, error.__traceback__)
