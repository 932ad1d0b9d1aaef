#include "textflag.h"

// ADDLINE adds the line at R5 to V0-V3 and moves R5 on by one gap.
#define ADDLINE \
	VLD1 (R5), [V4.D2, V5.D2, V6.D2, V7.D2] \
	ADD  R1, R5                             \
	VADD V4.D2, V0.D2, V0.D2                \
	VADD V5.D2, V1.D2, V1.D2                \
	VADD V6.D2, V2.D2, V2.D2                \
	VADD V7.D2, V3.D2, V3.D2

// func sumNEON(first *byte, gap, step, steps int, sums *[8]uint64)
TEXT ·sumNEON(SB), NOSPLIT, $0-40
	MOVD first+0(FP), R0
	MOVD gap+8(FP), R1
	MOVD step+16(FP), R2
	MOVD steps+24(FP), R3
	MOVD sums+32(FP), R4
	VLD1 (R4), [V0.D2, V1.D2, V2.D2, V3.D2]

loop:
	MOVD R0, R5
	ADDLINE
	ADDLINE
	ADDLINE
	ADDLINE
	ADDLINE
	ADDLINE
	ADDLINE
	ADDLINE
	ADD  R2, R0
	SUB  $1, R3
	CBNZ R3, loop

	VST1 [V0.D2, V1.D2, V2.D2, V3.D2], (R4)
	RET
