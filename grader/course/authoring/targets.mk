$(foreach name,SAMPLE AGAIN,$(eval export WB_$(name) := $$(value $(name)))$(eval unexport $(name)))

.PHONY: mutate

mutate: core ## for authors: find small mistakes that the cases miss [EX=name] [SAMPLE=n] [AGAIN=1]
	@$(WARPBOOK) mutate $${WB_SAMPLE:+--sample "$$WB_SAMPLE"} $${WB_AGAIN:+--again} -- $${WB_EX:+"$$WB_EX"}
