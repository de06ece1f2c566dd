#include "go_asm.h"
#include "textflag.h"

// SSE2 only, which every amd64 has. A vector is X and Y in one register, and Z in another.

// CORNER loads the corner at an offset into the triangle in AX, moves it, and stores it in a field of the piece.
#define CORNER(at, field, xy, z) \
	MOVL   at(AX), DX      \
	LEAQ   (DX)(DX*2), DX  \
	MOVUPD (R9)(DX*8), xy  \
	MOVSD  16(R9)(DX*8), z \
	ADDPD  X8, xy          \
	ADDSD  X9, z           \
	MOVUPD xy, field(DI)   \
	MOVSD  z, field+16(DI)

// SIDE leaves the least or the most of the three corners in X6 and X7, and stores it in a field of the piece.
#define SIDE(pick, field) \
	MOVAPD X0, X6        \
	MOVAPD X1, X7        \
	pick   X2, X6        \
	pick   X3, X7        \
	pick   X4, X6        \
	pick   X5, X7        \
	MOVUPD X6, field(DI) \
	MOVSD  X7, field+16(DI)

// func shapeTriangles(pieces []Piece, m *TriMesh, triangles []int32, offset *Vec, region *Box, owner int32) (count int)
TEXT ·shapeTriangles(SB), NOSPLIT, $0-88
	MOVQ pieces_base+0(FP), DI
	MOVQ m+24(FP), AX
	MOVQ TriMesh_Triangles(AX), R8
	MOVQ TriMesh_Vertices(AX), R9
	MOVQ triangles_base+32(FP), SI
	MOVQ triangles_len+40(FP), CX
	MOVQ offset+56(FP), AX
	MOVUPD (AX), X8
	MOVSD  16(AX), X9
	MOVQ   region+64(FP), AX
	MOVUPD Box_Min(AX), X10
	MOVSD  Box_Min+16(AX), X11
	MOVUPD Box_Max(AX), X12
	MOVSD  Box_Max+16(AX), X13
	MOVL   owner+72(FP), R10
	XORL   R11, R11
	JMP    test

triangle:
	MOVL (SI), AX
	ADDQ $4, SI
	LEAQ (AX)(AX*2), AX
	LEAQ (R8)(AX*4), AX
	CORNER(0, Piece_A, X0, X1)
	CORNER(4, Piece_B, X2, X3)
	CORNER(8, Piece_C, X4, X5)
	MOVB $const_TrianglePiece, Piece_Kind(DI)
	MOVB $0, Piece_Skip(DI)
	MOVW $0, Piece_Cell(DI)
	MOVL R10, Piece_Owner(DI)

	// A bit of AX is set for each side of the region that the bounds are beyond.
	SIDE(MINPD, Piece_Bounds+Box_Min)
	CMPPD    X12, X6, $6
	CMPPD    X13, X7, $6
	ORPD     X6, X7
	MOVMSKPD X7, AX
	SIDE(MAXPD, Piece_Bounds+Box_Max)
	CMPPD    X10, X6, $1
	CMPPD    X11, X7, $1
	ORPD     X6, X7
	MOVMSKPD X7, DX
	ORL      DX, AX

	// The next takes its place unless there is none.
	CMPL  AX, $1
	SBBQ  AX, AX
	SUBQ  AX, R11
	ANDQ  $Piece__size, AX
	ADDQ  AX, DI

test:
	DECQ CX
	JGE  triangle
	MOVQ R11, count+80(FP)
	RET
