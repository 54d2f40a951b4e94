$(foreach name,SIDE,$(eval export WB_$(name) := $$(value $(name)))$(eval unexport $(name)))

.PHONY: recognize

recognize: core ## recognize the digits with lesson 8's answers [SIDE=24] [FROM=dir] [BACKEND=auto|virtual|gpu]
	@bash grader/course/programs/run.sh 08-reductions-scans recognize \
		'read-digits subtract-mean project-images nearest-match' data/digits.csv data/digits-basis.csv "$${WB_SIDE:-8}"
