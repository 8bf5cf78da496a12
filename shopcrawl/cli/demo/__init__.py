"""`shopcrawl demo`. What it prints fits on two screens of 100 columns."""

from shopcrawl.base.terminal import say


def demo() -> None:
    """Show the way from a shop's products to its filters, offline. Outside the checkout it works in demo/."""
    from shopcrawl.cli.demo.drills import tell_story
    from shopcrawl.cli.demo.tour import give_tour, sample_workspace

    tell_story()
    workspace = sample_workspace()
    give_tour(workspace)
    say(f"\nTo look around, run 'shopcrawl studio', 'shopcrawl values' or 'shopcrawl events' in\n{workspace.root}")
