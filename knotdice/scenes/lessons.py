from knotdice.scenes.lesson import Lesson

LESSONS: dict[str, Lesson] = {}
