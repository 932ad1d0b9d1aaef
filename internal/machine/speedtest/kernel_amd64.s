#include "textflag.h"

// SI and DI point at the first and the fifth line; BX is one gap, R8 three.
#define ARGUMENTS \
	MOVQ first+0(FP), SI  \
	MOVQ gap+8(FP), BX    \
	MOVQ step+16(FP), DX  \
	MOVQ steps+24(FP), CX \
	MOVQ sums+32(FP), AX  \
	LEAQ (BX)(BX*2), R8   \
	LEAQ (SI)(BX*4), DI

#define ADD512(line) VPADDQ line, Z0, Z0

#define ADD256(line) \
	VPADDQ line, Y0, Y0 \
	VPADDQ 32 line, Y1, Y1

#define ADD128(line) \
	PADDQ line, X0    \
	PADDQ 16 line, X1 \
	PADDQ 32 line, X2 \
	PADDQ 48 line, X3

// func sumAVX512(first *byte, gap, step, steps int, sums *[8]uint64)
TEXT ·sumAVX512(SB), NOSPLIT, $0-40
	ARGUMENTS
	VMOVDQU64 (AX), Z0

loop:
	ADD512((SI))
	ADD512((SI)(BX*1))
	ADD512((SI)(BX*2))
	ADD512((SI)(R8*1))
	ADD512((DI))
	ADD512((DI)(BX*1))
	ADD512((DI)(BX*2))
	ADD512((DI)(R8*1))
	ADDQ DX, SI
	ADDQ DX, DI
	DECQ CX
	JNZ  loop

	VMOVDQU64 Z0, (AX)
	VZEROUPPER
	RET

// func sumAVX2(first *byte, gap, step, steps int, sums *[8]uint64)
TEXT ·sumAVX2(SB), NOSPLIT, $0-40
	ARGUMENTS
	VMOVDQU (AX), Y0
	VMOVDQU 32(AX), Y1

loop:
	ADD256((SI))
	ADD256((SI)(BX*1))
	ADD256((SI)(BX*2))
	ADD256((SI)(R8*1))
	ADD256((DI))
	ADD256((DI)(BX*1))
	ADD256((DI)(BX*2))
	ADD256((DI)(R8*1))
	ADDQ DX, SI
	ADDQ DX, DI
	DECQ CX
	JNZ  loop

	VMOVDQU Y0, (AX)
	VMOVDQU Y1, 32(AX)
	VZEROUPPER
	RET

// func sumSSE2(first *byte, gap, step, steps int, sums *[8]uint64)
TEXT ·sumSSE2(SB), NOSPLIT, $0-40
	ARGUMENTS
	MOVOU 0(AX), X0
	MOVOU 16(AX), X1
	MOVOU 32(AX), X2
	MOVOU 48(AX), X3

loop:
	ADD128((SI))
	ADD128((SI)(BX*1))
	ADD128((SI)(BX*2))
	ADD128((SI)(R8*1))
	ADD128((DI))
	ADD128((DI)(BX*1))
	ADD128((DI)(BX*2))
	ADD128((DI)(R8*1))
	ADDQ DX, SI
	ADDQ DX, DI
	DECQ CX
	JNZ  loop

	MOVOU X0, 0(AX)
	MOVOU X1, 16(AX)
	MOVOU X2, 32(AX)
	MOVOU X3, 48(AX)
	RET
