"""A site file's `schedule`: cron's five fields, by the clock of a time zone."""

from datetime import UTC, datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError
from pydantic import field_validator, model_validator

from shopcrawl.base.files.schema import Section
from shopcrawl.base.messages import message

_SHORTHANDS = {
    "hourly": "0 * * * *",
    "daily": "0 0 * * *",
    "midnight": "0 0 * * *",
    "weekly": "0 0 * * 0",
    "monthly": "0 0 1 * *",
    "yearly": "0 0 1 1 *",
}
_FORM = message(
    "site.cron_form", "write minute, hour, day, month and weekday, such as '30 2 * * *' for 2:30 each night"
)


class Schedule(Section):
    cron: str
    timezone: str = "Europe/Prague"

    @model_validator(mode="before")
    @classmethod
    def _from_one_line(cls, given: Any) -> Any:
        """The zone may follow the fields."""
        if isinstance(given, dict | Schedule):
            return given
        words = str(given).split()
        fields = 1 if words and words[0].lstrip("@").lower() in _SHORTHANDS else 5
        if len(words) == fields + 1 and words[-1][0].isalpha():
            return {"cron": " ".join(words[:-1]), "timezone": words[-1]}
        return {"cron": " ".join(words)}

    @field_validator("cron")
    @classmethod
    def _valid_cron(cls, given: str) -> str:
        cron = _SHORTHANDS.get(given.lstrip("@").lower(), given)
        if len(cron.split()) != 5:
            raise ValueError(
                message("site.cron_fields", "'{text}' does not have five fields; {form}", text=given, form=_FORM)
            )
        try:
            next(CronSim(cron, datetime.now(UTC)))
        except CronSimError as error:
            raise ValueError(
                message(
                    "site.cron_invalid", "{cause} in '{text}'; {form}", cause=str(error).lower(), text=given, form=_FORM
                )
            ) from None
        except StopIteration:
            raise ValueError(message("site.cron_never", "'{text}' never comes", text=given)) from None
        return cron

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, given: str) -> str:
        if given.lower() not in _zones():
            raise ValueError(
                message(
                    "site.bad_time_zone", "'{text}' is no time zone; write one such as Europe/Prague or UTC", text=given
                )
            )
        return _zones()[given.lower()]

    def after(self, moment: datetime) -> datetime:
        """The next time, in UTC. A fixed hour that summer time skips or repeats comes once, as in Debian's cron."""
        times = (each.astimezone(UTC) for each in CronSim(self.cron, moment.astimezone(ZoneInfo(self.timezone))))
        # From within a repeated hour, cronsim also gives the times of its first pass.
        return next(each for each in times if each > moment)


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}
