#include "textflag.h"

// MOVE copies the 64 bytes at an offset into the run.
#define MOVE(at) \
	VMOVDQU (SI)(at*1), Y0   \
	VMOVDQU 32(SI)(at*1), Y1 \
	VMOVDQU Y0, (DI)(at*1)   \
	VMOVDQU Y1, 32(DI)(at*1)

// func copyWide(dst, src *byte, dstStep, srcStep, width, count int)
TEXT ·copyWide(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ dstStep+16(FP), R8
	MOVQ srcStep+24(FP), R9
	MOVQ width+32(FP), BX
	MOVQ count+40(FP), CX
	SUBQ $64, BX

run:
	XORL AX, AX
	JMP  check

chunk:
	MOVE(AX)
	ADDQ $64, AX

check:
	CMPQ AX, BX
	JB   chunk
	MOVE(BX) // the last may overlap the one before
	ADDQ R8, DI
	ADDQ R9, SI
	DECQ CX
	JNZ  run
	VZEROUPPER
	RET
