def lists_of(read):
    """Each list as its name, its cash, and a T for each trophy."""
    return "; ".join(
        " ".join([each.name, *map(str, each.cash), *("T" if t else "-" for t in each.trophies)])
        for each in read.setup.prizes
    )
