from rulepacks.words import listed


def pods_named(names: list[str]) -> str:
    """``Pods A, B and C``."""
    if len(names) > 1 and all(name.startswith("Pod ") for name in names):
        return f"Pods {listed((name.removeprefix('Pod ') for name in names), most=6)}"
    return listed(names)
