"""`shopcrawl status --overview`: what the studio's home screen shows."""

from dataclasses import asdict
from typing import Any

from shopcrawl.base.terminal import counted, say, show_json, show_table
from shopcrawl.cli.unattended.times import iso, local
from shopcrawl.monitoring.overview.actions import Action, next_actions
from shopcrawl.monitoring.overview.backlog import backlog_of
from shopcrawl.monitoring.overview.news import News
from shopcrawl.monitoring.overview.summary import Summary, summary_of
from shopcrawl.shop.proposals import propose
from shopcrawl.store import Store
from shopcrawl.store.watch.alerts import Trouble
from shopcrawl.workspace import Workspace

_ADVICE = {
    "import": "Import your products: shopcrawl import FILE",
    "source": "Name a source: shopcrawl add-site URL",
    "crawl": "Crawl a new source: scrapy crawl {domain}",
    "question": "Answer the first question of {count}: shopcrawl review",
    "unmatched": "Find a source for the products that have none ({count}): shopcrawl unmatched",
    "proposals": "Take the advised parameters ({count}): shopcrawl suggest --all",
    "repair": "Mend '{parameter}' on {domain}: shopcrawl repair {domain}",
    "gap": "Teach '{parameter}' where the sources print it (products without it: {count}): shopcrawl learn",
}


def show_overview(workspace: Workspace, *, as_json: bool) -> bool:
    """Returns whether an alert is open."""
    with Store(workspace.database_url) as store:
        backlog = backlog_of(store, workspace)
        summary = summary_of(workspace, store.database)
        actions = next_actions(summary, backlog, propose(store, workspace))
    if as_json:
        show_json(_plain(summary, actions))
    else:
        _show(summary, actions)
    return any(alert.kind != Trouble.PRICE_DROP for alert in summary.news.alerts)


def _plain(summary: Summary, actions: list[Action]) -> dict[str, Any]:
    categories = [
        {"category": each.category, "products": each.products, "without_source": each.sourceless, "filled": each.filled}
        for each in summary.fills
    ]
    return {"categories": categories, **_plain_news(summary.news), "actions": list(map(asdict, actions))}


def _plain_news(news: News) -> dict[str, Any]:
    return {
        "since": iso(news.since),
        "values": news.values,
        "runs": [
            {"id": each.id, "domain": each.domain, "status": each.status, "started_at": iso(each.started_at)}
            for each in news.runs
        ],
        "deliveries": [
            {"name": each.name, "state": each.state, "made_at": iso(each.good.made_at if each.good else None)}
            for each in news.deliveries
        ],
        "alerts": [alert.plain() for alert in news.alerts],
    }


def _show(summary: Summary, actions: list[Action]) -> None:
    news = summary.news
    rows = [
        (each.category or "(none)", key, count, each.products, f"{100 * count // each.products}%")
        for each in summary.fills
        for key, count in each.filled.items()
    ]
    if rows:
        show_table(("category", "parameter", "filled", "products", "share"), rows)
    say(f"\nValues since {local(news.since)}: {', '.join(f'{count} {kind}' for kind, count in news.values.items())}")
    for run in news.runs:
        say(f"  run of {run.domain} on {local(run.started_at)}: {run.status}")
    for each in news.deliveries:
        say(f"  delivery {each.name}: {each.state}{f'; last made on {local(each.good.made_at)}' if each.good else ''}")
    for alert in news.alerts:
        say(f"  alert: {alert}")
    say("\nNext:" if actions else "\nNothing is left to do.")
    for action in actions:
        say(f"  {_gain(action)}{_ADVICE[action.kind].format_map(asdict(action))}")


def _gain(action: Action) -> str:
    return f"[{'about ' * action.is_estimate}{counted(action.values, 'value')}] " if action.values else ""
