# The programs that are made from a lesson's answers. Each folder here is named after its make target, and may hold a
# rules.mk to build it and a needs.sh for `make setup`.
include $(wildcard grader/course/programs/*/targets.mk)
