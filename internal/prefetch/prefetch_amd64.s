#include "textflag.h"

TEXT ·lines(SB), NOSPLIT, $0-16
	MOVQ from+0(FP), AX
	MOVQ size+8(FP), CX
	ADDQ AX, CX
	ANDQ $-64, AX
next:
	PREFETCHT0 (AX)
	ADDQ $64, AX
	CMPQ AX, CX
	JB   next
	RET

TEXT ·three(SB), NOSPLIT, $0-24
	MOVQ a+0(FP), AX
	MOVQ b+8(FP), BX
	MOVQ c+16(FP), CX
	PREFETCHT0 (AX)
	PREFETCHT0 (BX)
	PREFETCHT0 (CX)
	RET

// Every value takes the same number of steps, so that the inner branch is foreseen.
TEXT ·each(SB), NOSPLIT, $0-32
	MOVQ list+0(FP), SI
	MOVQ count+8(FP), BX
	MOVQ offset+16(FP), DX
	MOVQ size+24(FP), DI
	JMP  test
value:
	MOVQ (SI), AX
	ADDQ DX, AX
	ADDQ $8, SI
	LEAQ -1(AX)(DI*1), CX
line:
	PREFETCHT0 (AX)
	ADDQ $64, AX
	CMPQ AX, CX
	JB   line
	PREFETCHT0 (CX)
test:
	DECQ BX
	JGE  value
	RET
