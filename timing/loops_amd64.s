//go:build !purego

#include "textflag.h"

#define EIGHT_ADDS \
	ADDQ DX, AX; ADDQ DX, BX; ADDQ DX, SI; ADDQ DX, DI; \
	ADDQ DX, R8; ADDQ DX, R9; ADDQ DX, R10; ADDQ DX, R11

// func spreadAddsAligned(n int)
TEXT ·spreadAddsAligned(SB), NOSPLIT, $0-8
	MOVQ    n+0(FP), CX
	MOVQ    CX, DX
	PCALIGN $64

loop:
	EIGHT_ADDS; EIGHT_ADDS; EIGHT_ADDS; EIGHT_ADDS
	EIGHT_ADDS; EIGHT_ADDS; EIGHT_ADDS; EIGHT_ADDS
	DECQ CX
	JG   loop
	RET
