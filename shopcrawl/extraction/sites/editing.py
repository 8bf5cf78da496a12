"""The settings of a site file that have a form, each as the text of its field."""

from ruamel.yaml.comments import CommentedMap

from shopcrawl.base.files.entries import own_key, put, put_list
from shopcrawl.base.files.merging import Fields
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.extraction.sites.schedule import Schedule


def settings_of(file: SiteFile) -> Fields:
    return {
        "start_urls": "\n".join(file.start_urls),
        "schedule": schedule_text(file.schedule) if file.schedule else "",
        "language": file.language or "",
        "source": file.source or "",
        "render": "true" if file.render else "",
        "no_datasheets": "" if file.datasheets else "true",
    }


def schedule_text(schedule: Schedule) -> str:
    is_usual = schedule.timezone == Schedule.model_fields["timezone"].default
    return schedule.cron if is_usual else f"{schedule.cron} {schedule.timezone}"


def put_settings(document: CommentedMap, old: Fields, new: Fields) -> None:
    """Only those that differ. A new one goes above the rules, where a reader finds it."""
    for name in (name for name in new if new[name] != old[name]):
        key = name.removeprefix("no_")
        keys, rules = list(document), own_key(document, "rules")
        if own_key(document, key) not in keys and rules in keys:
            document.insert(keys.index(rules), key, None)
        if name == "start_urls":
            put_list(document, name, new[name].splitlines())
        elif name == "no_datasheets" and new[name]:
            document[own_key(document, key)] = False
        else:
            put(document, key, bool(new[name]) if name == "render" else new[name])
