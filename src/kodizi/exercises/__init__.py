"""Reads, checks and shows `/// exercise`. Its code runs in runtime/exercises/."""

from kodizi.exercises.homework import PracticeBlock

KINDS = [PracticeBlock]
