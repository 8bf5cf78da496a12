"""What a site's labels mean, and how that turns rows into values. `shop.learning` finds it out."""

from shopcrawl.extraction.lessons.applying import LEARNED, Lessons, apply_lessons, unlearned, with_lessons
from shopcrawl.extraction.lessons.lesson import Lesson

__all__ = ["LEARNED", "Lesson", "Lessons", "apply_lessons", "unlearned", "with_lessons"]
