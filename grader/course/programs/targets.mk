$(foreach name,B M VERIFY SIDE,$(eval export WB_$(name) := $$(value $(name)))$(eval unexport $(name)))

.PHONY: recognize fermat

recognize: core ## recognize the digits with lesson 8's answers [SIDE=24] [FROM=dir] [BACKEND=auto|virtual|gpu]
	@bash grader/course/programs/run.sh 08-reductions-scans recognize \
		'read-digits subtract-mean project-images nearest-match' data/digits.csv data/digits-basis.csv "$${WB_SIDE:-8}"

fermat: core ## test b^(2^m) + 1 with lesson 11's answers: B=b M=m [VERIFY=1] [FROM=dir] [BACKEND=auto|virtual|gpu]
	@bash grader/course/programs/run.sh 11-fermat-search search \
		'residue-value exponent-bits weighted-square next-step fermat-test' "$$WB_B" "$$WB_M" \
		$$(case $$WB_VERIFY in "" | 0 | no) ;; *) echo --verify ;; esac)
