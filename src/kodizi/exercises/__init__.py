"""Reads, checks and shows `/// exercise`. Its code runs in runtime/exercises/."""

from kodizi.exercises.block import ExerciseBlock

KINDS = [ExerciseBlock]
