$(foreach name,B M VERIFY,$(eval export WB_$(name) := $$(value $(name)))$(eval unexport $(name)))

.PHONY: fermat

fermat: core ## test b^(2^m) + 1 with lesson 11's answers: B=b M=m [VERIFY=1] [FROM=dir] [BACKEND=auto|virtual|gpu]
	@bash grader/course/programs/run.sh 11-fermat-search search \
		'residue-value exponent-bits weighted-square next-step fermat-test' "$$WB_B" "$$WB_M" \
		$$(case $$WB_VERIFY in "" | 0 | no) ;; *) echo --verify ;; esac)
