"""What shops in five languages call parameters, choices and kinds of goods. Each file is read when first needed."""

from shopcrawl.extraction.vocabulary.choices import rival_choices, spelled_choices

__all__ = ["rival_choices", "spelled_choices"]
