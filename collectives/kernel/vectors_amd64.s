//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A routine gets dst in DI, a in SI, b in DX, the length in CX, and zero in AX.
// An OP(I, b, a) combines two vector registers into a, with the help of instruction I. It may use Y8 and Y9.
// In a SIGNED_ROUTINE it finds each lane's sign bit in Y15.

#define STEP(OP, I, offset, a, b) \
	VMOVDQU offset(SI)(AX*1), a; \
	VMOVDQU offset(DX)(AX*1), b; \
	OP(I, b, a); \
	VMOVDQU a, offset(DI)(AX*1)

#define LOOP(OP, I) \
	MOVQ CX, BX; \
	ANDQ $-128, BX; \
	JZ   rest; \
	PCALIGN $32; \
four: \
	STEP(OP, I, 0, Y0, Y1); \
	STEP(OP, I, 32, Y2, Y3); \
	STEP(OP, I, 64, Y4, Y5); \
	STEP(OP, I, 96, Y6, Y7); \
	SUBQ $-128, AX; \
	CMPQ AX, BX; \
	JB   four; \
rest: \
	CMPQ AX, CX; \
	JAE  done; \
	STEP(OP, I, 0, Y0, Y1); \
	ADDQ $32, AX; \
	JMP  rest; \
done: \
	VZEROUPPER; \
	RET

#define ROUTINE(name, OP, I) \
	TEXT name<>(SB), NOSPLIT|NOFRAME, $0; \
	LOOP(OP, I)

#define SIGNED_ROUTINE(name, OP, I, SHIFT, bit) \
	TEXT name<>(SB), NOSPLIT|NOFRAME, $0; \
	VPCMPEQD Y15, Y15, Y15; \
	SHIFT    $bit, Y15, Y15; \
	LOOP(OP, I)

#define PLAIN(I, b, a) I b, a, a

// AVX2 has no minimum or maximum of 64-bit integers, and compares them only as signed.
#define LESSER(I, b, a)  I(a, b); VBLENDVPD Y8, b, a, a
#define GREATER(I, b, a) I(b, a); VBLENDVPD Y8, b, a, a
#define ABOVE_SIGNED(x, y)   VPCMPGTQ y, x, Y8
#define ABOVE_UNSIGNED(x, y) VPXOR Y15, x, Y8; VPXOR Y15, y, Y9; VPCMPGTQ Y9, Y8, Y8

// The instruction returns its second operand for a NaN or a tie. Applying it both ways and merging the bits
// keeps NaN and -0, exactly as the compiler does for the built-in min. The maximum is -min(-a, -b).
#define FLOAT_MIN(I, b, a) I b, a, Y8; I a, Y8, Y9; VPOR Y8, Y9, a
#define FLOAT_MAX(I, b, a) VPXOR Y15, a, a; VPXOR Y15, b, b; FLOAT_MIN(I, b, a); VPXOR Y15, a, a

ROUTINE(sum8, PLAIN, VPADDB)
ROUTINE(sum16, PLAIN, VPADDW)
ROUTINE(sum32, PLAIN, VPADDD)
ROUTINE(sum64, PLAIN, VPADDQ)
ROUTINE(sumF32, PLAIN, VADDPS)
ROUTINE(sumF64, PLAIN, VADDPD)
ROUTINE(prod16, PLAIN, VPMULLW)
ROUTINE(prod32, PLAIN, VPMULLD)
ROUTINE(prodF32, PLAIN, VMULPS)
ROUTINE(prodF64, PLAIN, VMULPD)
ROUTINE(minI8, PLAIN, VPMINSB)
ROUTINE(minI16, PLAIN, VPMINSW)
ROUTINE(minI32, PLAIN, VPMINSD)
ROUTINE(minU8, PLAIN, VPMINUB)
ROUTINE(minU16, PLAIN, VPMINUW)
ROUTINE(minU32, PLAIN, VPMINUD)
ROUTINE(maxI8, PLAIN, VPMAXSB)
ROUTINE(maxI16, PLAIN, VPMAXSW)
ROUTINE(maxI32, PLAIN, VPMAXSD)
ROUTINE(maxU8, PLAIN, VPMAXUB)
ROUTINE(maxU16, PLAIN, VPMAXUW)
ROUTINE(maxU32, PLAIN, VPMAXUD)
ROUTINE(andBits, PLAIN, VPAND)
ROUTINE(orBits, PLAIN, VPOR)
ROUTINE(xorBits, PLAIN, VPXOR)
ROUTINE(minI64, LESSER, ABOVE_SIGNED)
ROUTINE(maxI64, GREATER, ABOVE_SIGNED)
ROUTINE(minF32, FLOAT_MIN, VMINPS)
ROUTINE(minF64, FLOAT_MIN, VMINPD)
SIGNED_ROUTINE(minU64, LESSER, ABOVE_UNSIGNED, VPSLLQ, 63)
SIGNED_ROUTINE(maxU64, GREATER, ABOVE_UNSIGNED, VPSLLQ, 63)
SIGNED_ROUTINE(maxF32, FLOAT_MAX, VMINPS, VPSLLD, 31)
SIGNED_ROUTINE(maxF64, FLOAT_MAX, VMINPD, VPSLLQ, 63)

// The entries are in ascending order, as the assembler requires.
#define ENTRY(op, lane, name) DATA routines<>+((op*const_lanes+lane)*8)(SB)/8, $name<>(SB)

ENTRY(const_opSum, const_laneI8, sum8)
ENTRY(const_opSum, const_laneI16, sum16)
ENTRY(const_opSum, const_laneI32, sum32)
ENTRY(const_opSum, const_laneI64, sum64)
ENTRY(const_opSum, const_laneU8, sum8)
ENTRY(const_opSum, const_laneU16, sum16)
ENTRY(const_opSum, const_laneU32, sum32)
ENTRY(const_opSum, const_laneU64, sum64)
ENTRY(const_opSum, const_laneF32, sumF32)
ENTRY(const_opSum, const_laneF64, sumF64)
ENTRY(const_opSum, const_laneC64, sumF32)
ENTRY(const_opSum, const_laneC128, sumF64)
ENTRY(const_opProd, const_laneI16, prod16)
ENTRY(const_opProd, const_laneI32, prod32)
ENTRY(const_opProd, const_laneU16, prod16)
ENTRY(const_opProd, const_laneU32, prod32)
ENTRY(const_opProd, const_laneF32, prodF32)
ENTRY(const_opProd, const_laneF64, prodF64)
ENTRY(const_opMin, const_laneI8, minI8)
ENTRY(const_opMin, const_laneI16, minI16)
ENTRY(const_opMin, const_laneI32, minI32)
ENTRY(const_opMin, const_laneI64, minI64)
ENTRY(const_opMin, const_laneU8, minU8)
ENTRY(const_opMin, const_laneU16, minU16)
ENTRY(const_opMin, const_laneU32, minU32)
ENTRY(const_opMin, const_laneU64, minU64)
ENTRY(const_opMin, const_laneF32, minF32)
ENTRY(const_opMin, const_laneF64, minF64)
ENTRY(const_opMax, const_laneI8, maxI8)
ENTRY(const_opMax, const_laneI16, maxI16)
ENTRY(const_opMax, const_laneI32, maxI32)
ENTRY(const_opMax, const_laneI64, maxI64)
ENTRY(const_opMax, const_laneU8, maxU8)
ENTRY(const_opMax, const_laneU16, maxU16)
ENTRY(const_opMax, const_laneU32, maxU32)
ENTRY(const_opMax, const_laneU64, maxU64)
ENTRY(const_opMax, const_laneF32, maxF32)
ENTRY(const_opMax, const_laneF64, maxF64)
ENTRY(const_opAnd, const_laneU8, andBits)
ENTRY(const_opOr, const_laneU8, orBits)
ENTRY(const_opXor, const_laneU8, xorBits)
GLOBL routines<>(SB), RODATA|NOPTR, $((const_opXor+1)*const_lanes*8)

// func routineAVX2(op operation, l lane) uintptr
TEXT ·routineAVX2(SB), NOSPLIT, $0-24
	MOVQ  op+0(FP), AX
	IMULQ $const_lanes, AX
	ADDQ  l+8(FP), AX
	LEAQ  routines<>(SB), BX
	MOVQ  (BX)(AX*8), AX
	MOVQ  AX, ret+16(FP)
	RET

// func run(routine uintptr, dst, a, b unsafe.Pointer, bytes int)
TEXT ·run(SB), NOSPLIT|NOFRAME, $0-40
	MOVQ routine+0(FP), BX
	MOVQ dst+8(FP), DI
	MOVQ a+16(FP), SI
	MOVQ b+24(FP), DX
	MOVQ bytes+32(FP), CX
	XORL AX, AX
	JMP  BX
