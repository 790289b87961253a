//go:build !static && (darwin || windows || (linux && !android))

#include "go_asm.h"
#include "textflag.h"

// These routines are called as C functions are, on the system's stack, and never from Go.

#ifdef GOOS_windows
#define ARG0 CX
#define ARG1 DX
#define ARG2 R8
#define ARG3 R9
#else
#define ARG0 DI
#define ARG1 SI
#define ARG2 DX
#define ARG3 CX
#endif

#define ARGUMENT(i) (record_args+8*i)(BX)
#define SPILL(i, slot) MOVQ ARGUMENT(i), AX; MOVQ AX, (8*slot)(SP)

// Room for ten arguments. With the return address and three pushes, it keeps the stack aligned to 16.
#define FRAME 80

// size_t replay(record **cursor, size_t n) returns how many operations are left, which is zero
// unless a call failed.
TEXT replay<>(SB), NOSPLIT|NOFRAME, $0
	PUSHQ BX
	PUSHQ R12
	PUSHQ R13
	ADJSP $FRAME
	MOVQ  ARG0, R12
	MOVQ  ARG1, R13
	MOVQ  (R12), BX

	PCALIGN $32

next:
	CMPQ record_long(BX), $0
	JEQ  short

#ifdef GOOS_windows
	// The first four slots are the callee's to use.
	SPILL(4, 4)
	SPILL(5, 5)
	SPILL(6, 6)
	SPILL(7, 7)
	SPILL(8, 8)
	SPILL(9, 9)
#else
	MOVQ ARGUMENT(4), R8
	MOVQ ARGUMENT(5), R9
	SPILL(6, 0)
	SPILL(7, 1)
	SPILL(8, 2)
	SPILL(9, 3)
#endif

short:
	MOVQ ARGUMENT(0), ARG0
	MOVQ ARGUMENT(1), ARG1
	MOVQ ARGUMENT(2), ARG2
	MOVQ ARGUMENT(3), ARG3
	MOVQ record_function(BX), R11
	CALL R11
	SUBL record_least(BX), AX
	CMPL AX, record_span(BX)
	JHI  done
	SUBQ record_ends(BX), R13
	MOVQ record_next(BX), BX
	JNE  next

done:
	MOVQ  BX, (R12)
	MOVQ  R13, AX
	ADJSP $-FRAME
	POPQ  R13
	POPQ  R12
	POPQ  BX
	RET

// void increment(uint64_t *counter)
TEXT increment<>(SB), NOSPLIT|NOFRAME, $0
	INCQ (ARG0)
	RET

// void copyWords(void *to, const void *from, size_t bytes)
TEXT copyWords<>(SB), NOSPLIT|NOFRAME, $0
word:
	MOVQ -8(ARG1)(ARG2*1), AX
	MOVQ AX, -8(ARG0)(ARG2*1)
	SUBQ $8, ARG2
	JHI  word
	RET

// void release(void **slot, void (*free)(void *))
TEXT release<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ ARG0, AX
	MOVQ (AX), ARG0
	MOVQ $0, (AX)
	JMP  ARG1

// int differ(const uint8_t a[16], const uint8_t b[16])
TEXT differ<>(SB), NOSPLIT|NOFRAME, $0
	XORL  AX, AX
	MOVQ  (ARG0), R10
	MOVQ  8(ARG0), R11
	XORQ  (ARG1), R10
	XORQ  8(ARG1), R11
	ORQ   R10, R11
	SETNE AL
	RET

DATA ·routines+routineTable_replay(SB)/8, $replay<>(SB)
DATA ·routines+routineTable_increment(SB)/8, $increment<>(SB)
DATA ·routines+routineTable_copyWords(SB)/8, $copyWords<>(SB)
DATA ·routines+routineTable_release(SB)/8, $release<>(SB)
DATA ·routines+routineTable_differ(SB)/8, $differ<>(SB)
GLOBL ·routines(SB), NOPTR, $routineTable__size
