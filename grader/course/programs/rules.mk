include $(wildcard grader/course/programs/*/rules.mk)
