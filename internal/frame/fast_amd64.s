#include "go_asm.h"
#include "textflag.h"

// STEP takes 16 bytes of each third, which start at SI and lie DX apart, into AX, R8 and R9.
#define STEP \
	CRC32Q (SI), AX         \
	CRC32Q (SI)(DX*1), R8   \
	CRC32Q (SI)(DX*2), R9   \
	CRC32Q 8(SI), AX        \
	CRC32Q 8(SI)(DX*1), R8  \
	CRC32Q 8(SI)(DX*2), R9  \
	ADDQ   $16, SI

// REST takes size bytes into AX, if BX has that bit.
#define REST(size, crc, next) \
	TESTQ $size, BX \
	JZ    next      \
	crc   (SI), AX  \
	ADDQ  $size, SI \
next:

// FINISH takes the last BX bytes into AX.
#define FINISH \
	JMP    count            \
words:                      \
	CRC32Q (SI), AX         \
	ADDQ   $8, SI           \
count:                      \
	SUBQ   $8, BX           \
	JAE    words            \
	REST(4, CRC32L, after4) \
	REST(2, CRC32W, after2) \
	REST(1, CRC32B, after1)

// func crcThirds(crc uint32, src []byte, steps int, one, two uint32) uint32
TEXT ·crcThirds(SB), NOSPLIT, $0-52
	MOVL  crc+0(FP), AX
	MOVQ  src_base+8(FP), SI
	MOVQ  src_len+16(FP), BX
	MOVQ  steps+32(FP), CX
	TESTQ CX, CX
	JZ    count
	MOVQ  CX, DX
	SHLQ  $4, DX
	XORL  R8, R8
	XORL  R9, R9

	PCALIGN $32
reading:
	STEP
	DECQ CX
	JNZ  reading

	MOVQ      AX, X0
	MOVQ      R8, X1
	MOVL      two+44(FP), X2
	MOVL      one+40(FP), X3
	PCLMULQDQ $0, X2, X0
	PCLMULQDQ $0, X3, X1
	PXOR      X1, X0
	MOVQ      X0, R8
	XORL      AX, AX
	CRC32Q    R8, AX
	XORL      R9, AX
	LEAQ      (SI)(DX*2), SI
	LEAQ      (DX)(DX*2), DX
	SUBQ      DX, BX

	FINISH
	MOVL AX, ret+48(FP)
	RET

// FOLD256 moves sum past the distance that the factors in by stand for, and adds more.
#define FOLD256(by, sum, more) \
	VPCLMULQDQ $0x00, by, sum, Y7 \
	VPCLMULQDQ $0x11, by, sum, sum \
	VPXOR      more, Y7, Y7       \
	VPXOR      Y7, sum, sum

// HALF loads the next 96 bytes of the first half.
#define HALF \
	VMOVDQU    (R10), Y3   \
	VMOVDQU    32(R10), Y4 \
	VMOVDQU    64(R10), Y5 \
	ADDQ       $96, R10

// SHIFT multiplies a CRC by the entry of the shifts at R13 that lies some thirds on, and adds it to X0.
#define SHIFT(crc, thirds) \
	VMOVD      crc, X1          \
	IMUL3Q     $thirds, CX, R10 \
	VMOVD      (R13)(R10*8), X2 \
	VPCLMULQDQ $0, X2, X1, X1   \
	VPXOR      X1, X0, X0

// func crcWide(crc uint32, src []byte, steps int, folds *[3][2]uint64, shifts *uint32) uint32
TEXT ·crcWide(SB), NOSPLIT, $0-60
	MOVQ  src_base+8(FP), R10
	MOVQ  src_len+16(FP), BX
	MOVQ  steps+32(FP), CX
	MOVQ  CX, DX
	SHLQ  $5, DX
	LEAQ  (DX)(DX*2), R13
	LEAQ  (R10)(R13*1), SI
	SUBQ  R13, BX
	SUBQ  R13, BX
	MOVL  crc+0(FP), AX
	VMOVD AX, X0
	XORL  AX, AX
	XORL  R8, R8
	XORL  R9, R9
	MOVQ  folds+40(FP), R13
	VBROADCASTI128 32(R13), Y6

	HALF
	VPXOR   Y3, Y0, Y0
	VMOVDQA Y4, Y1
	VMOVDQA Y5, Y2
	STEP
	STEP
	LEAQ    -1(CX), R13

	PCALIGN $32
loop:
	HALF
	FOLD256(Y6, Y0, Y3)
	FOLD256(Y6, Y1, Y4)
	FOLD256(Y6, Y2, Y5)
	STEP
	STEP
	DECQ R13
	JNZ  loop

	MOVQ           folds+40(FP), R13
	VBROADCASTI128 16(R13), Y6
	FOLD256(Y6, Y0, Y2)
	VBROADCASTI128 (R13), Y6
	FOLD256(Y6, Y1, Y0)
	VEXTRACTI128   $1, Y1, X2
	XORL           R12, R12
	VMOVQ          X1, R10
	CRC32Q         R10, R12
	VPEXTRQ        $1, X1, R10
	CRC32Q         R10, R12
	VMOVQ          X2, R10
	CRC32Q         R10, R12
	VPEXTRQ        $1, X2, R10
	CRC32Q         R10, R12

	MOVQ   shifts+48(FP), R13
	VPXOR  X0, X0, X0
	SHIFT(R8, 1)
	SHIFT(AX, 2)
	SHIFT(R12, 3)
	VMOVQ  X0, R8
	VZEROUPPER
	XORL   AX, AX
	CRC32Q R8, AX
	XORL   R9, AX
	LEAQ   (SI)(DX*2), SI

	FINISH
	MOVL AX, ret+56(FP)
	RET

// NEXTKEY derives the round key after X0, as in FIPS 197, and stores it.
#define NEXTKEY(round, constant) \
	AESKEYGENASSIST $constant, X0, X1 \
	PSHUFD          $0xff, X1, X1     \
	MOVO            X0, X2            \
	PSLLO           $4, X2            \
	PXOR            X2, X0            \
	MOVO            X0, X2            \
	PSLLO           $8, X2            \
	PXOR            X2, X0            \
	PXOR            X1, X0            \
	MOVOU           X0, (16*round)(DI)

// func expandKey(rounds *[11][16]byte, key *[16]byte)
TEXT ·expandKey(SB), NOSPLIT, $0-16
	MOVQ  rounds+0(FP), DI
	MOVQ  key+8(FP), SI
	MOVOU (SI), X0
	MOVOU X0, (DI)
	NEXTKEY(1, 0x01)
	NEXTKEY(2, 0x02)
	NEXTKEY(3, 0x04)
	NEXTKEY(4, 0x08)
	NEXTKEY(5, 0x10)
	NEXTKEY(6, 0x20)
	NEXTKEY(7, 0x40)
	NEXTKEY(8, 0x80)
	NEXTKEY(9, 0x1b)
	NEXTKEY(10, 0x36)
	RET

DATA reverse<>+0(SB)/8, $0x08090a0b0c0d0e0f
DATA reverse<>+8(SB)/8, $0x0001020304050607
GLOBL reverse<>(SB), RODATA|NOPTR, $16

// The counter that follows the nonce in the first block.
DATA first<>+0(SB)/8, $0
DATA first<>+8(SB)/8, $0x0100000000000000
GLOBL first<>(SB), RODATA|NOPTR, $16

DATA polynomial<>+0(SB)/8, $0xc200000000000000
DATA polynomial<>+8(SB)/8, $0
GLOBL polynomial<>(SB), RODATA|NOPTR, $16

#define ROUND(op, round) \
	MOVOU (headerKey_rounds+16*round)(AX), X7 \
	op    X7, X0

// PRODUCT adds a 64 by 64 bit part of block times X7 to sum.
#define PRODUCT(halves, block, sum) \
	MOVO      block, X8      \
	PCLMULQDQ $halves, X7, X8 \
	PXOR      X8, sum

// MULTIPLY adds block times a power of the hash key to X3 (low), X4 (middle) and X5 (high).
#define MULTIPLY(block, power) \
	PSHUFB X6, block       \
	MOVOU  power(AX), X7   \
	PRODUCT(0x00, block, X3) \
	PRODUCT(0x01, block, X4) \
	PRODUCT(0x10, block, X4) \
	PRODUCT(0x11, block, X5)

// FOLD divides low by x^64 and adds it to high.
#define FOLD(low, high) \
	PSHUFD    $0x4e, low, X8 \
	PCLMULQDQ $0, X7, low    \
	PXOR      X8, high       \
	PXOR      low, high

// func gmac(k *headerKey, header *[HeaderLen]byte, tag *[tagLen]byte)
TEXT ·gmac(SB), NOSPLIT, $0-24
	MOVQ k+0(FP), AX
	MOVQ header+8(FP), SI
	MOVQ tag+16(FP), DI

	// Load in the widths that the header was stored in, so that the stores are forwarded.
	MOVQ   (SI), X1
	PINSRQ $1, 8(SI), X1
	MOVQ   16(SI), X2
	PINSRD $2, 24(SI), X2

	MOVO  X1, X0
	PSRLO $4, X0
	MOVOU first<>(SB), X7
	POR   X7, X0
	ROUND(PXOR, 0)
	ROUND(AESENC, 1)
	ROUND(AESENC, 2)
	ROUND(AESENC, 3)
	ROUND(AESENC, 4)
	ROUND(AESENC, 5)
	ROUND(AESENC, 6)
	ROUND(AESENC, 7)
	ROUND(AESENC, 8)
	ROUND(AESENC, 9)
	ROUND(AESENCLAST, 10)

	MOVOU  reverse<>(SB), X6
	PXOR   X3, X3
	PXOR   X4, X4
	MOVOU  headerKey_lengths(AX), X5
	MULTIPLY(X1, headerKey_cube)
	MULTIPLY(X2, headerKey_square)
	MOVOU  polynomial<>(SB), X7
	FOLD(X3, X4)
	FOLD(X4, X5)
	PSHUFB X6, X5
	PXOR   X5, X0
	MOVOU  X0, (DI)
	RET
