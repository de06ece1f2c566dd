package avatar

import (
	"math"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
)

// The figure's space has its origin between the soles, +Y up, +Z ahead and +X
// to its left. Lengths are metres for a figure of figureHeight.
const (
	figureHeight = 1.8
	figureBox    = 0.6 // the width of the collision box that it is made for

	ankleY, kneeY, hipY = 0.10, 0.43, 0.78
	waistY, neckY       = 0.92, 1.34
	elbowY, shoulderY   = 1.02, 1.24
	legX, armX          = 0.12, 0.285
	shoulderX           = 0.255       // of the joint, between the arm's axis and the trunk
	toeZ, heelZ         = 0.17, -0.07 // where the sole rolls off and on

	thighLength = hipY - kneeY
	shinLength  = kneeY - ankleY
	legReach    = 0.995 * (thighLength + shinLength) // a locked knee would pop
)

// Each of the limbs' bones is the left one; the right one is limbBones further on.
// The shoulder, elbow, hip and knee turn half as far as their joints. The skin
// there follows them, since a plain blend of two bones pinches in a deep bend.
const (
	pelvis = iota
	chest
	head
	shoulder
	upperArm
	elbow
	forearm
	hip
	thigh
	knee
	shin
	foot

	limbBones = foot + 1 - shoulder
	boneCount = foot + 1 + limbBones
)

// bones move the vertices from where they were modelled into a pose.
type bones [boneCount]mgl32.Mat4

// angles are radians of pitch (forward), yaw (to the left) and roll (to the right).
type angles = mgl32.Vec3

// pose is the whole figure in numbers that blend by adding. Index 0 is left.
type pose struct {
	hips                mgl32.Vec3 // the point between the hip joints
	pelvis, chest, head angles     // each relative to the one before
	arms                [2]arm
	ankles              [2]mgl32.Vec3
	toes                [2]float32 // radians of pitch, down
}

// arm is in radians: forward and outward at the shoulder, and bent at the elbow.
type arm struct{ swing, spread, bend float32 }

// outward is the sign of X on a side.
func outward(side int) float32 { return float32(1 - 2*side) }

func (p *pose) add(q *pose, weight float32) {
	p.hips = p.hips.Add(q.hips.Mul(weight))
	p.pelvis = p.pelvis.Add(q.pelvis.Mul(weight))
	p.chest = p.chest.Add(q.chest.Mul(weight))
	p.head = p.head.Add(q.head.Mul(weight))
	for side, a := range q.arms {
		p.arms[side].swing += a.swing * weight
		p.arms[side].spread += a.spread * weight
		p.arms[side].bend += a.bend * weight
		p.ankles[side] = p.ankles[side].Add(q.ankles[side].Mul(weight))
		p.toes[side] += q.toes[side] * weight
	}
}

// rotation rolls, then pitches, then yaws.
func rotation(a angles) mgl32.Mat3 {
	sp, cp := sincos(a[0])
	sy, cy := sincos(a[1])
	sr, cr := sincos(a[2])
	return mgl32.Mat3{
		cy*cr + sy*sp*sr, cp * sr, cy*sp*sr - sy*cr,
		sy*sp*cr - cy*sr, cp * cr, sy*sr + cy*sp*cr,
		sy * cp, -sp, cy * cp,
	}
}

// upright turns Y to a direction, and X as near to another as that allows.
func upright(up, across mgl32.Vec3) mgl32.Mat3 {
	up = up.Normalize()
	ahead := across.Cross(up).Normalize()
	return mgl32.Mat3FromCols(up.Cross(ahead), up, ahead)
}

func sincos(angle float32) (sin, cos float32) {
	s, c := math.Sincos(float64(angle))
	return float32(s), float32(c)
}

// hip returns where a leg starts.
func (p *pose) hip(side int) mgl32.Vec3 {
	return p.hips.Add(rotation(p.pelvis).Col(0).Mul(outward(side) * legX))
}

// solve places the bones: the trunk and arms by their angles, the legs by their ankles.
func (b *bones) solve(p *pose) {
	b.place(pelvis, mgl32.Vec3{0, hipY, 0}, p.hips, rotation(p.pelvis))
	b.hinge(chest, pelvis, mgl32.Vec3{0, waistY, 0}, rotation(p.chest))
	b.hinge(head, chest, mgl32.Vec3{0, neckY, 0}, rotation(p.head))
	for side, a := range p.arms {
		b.solveArm(a, side)
		b.solveLeg(p, side)
	}
}

func (b *bones) solveArm(a arm, side int) {
	limb := side * limbBones
	joint, turn := mgl32.Vec3{outward(side) * shoulderX, shoulderY, 0}, angles{-a.swing, 0, outward(side) * a.spread}
	whole, trunk := rotation(turn), b[chest].Mat3()
	// A raised arm takes its joint up with it, or the armpit would sag.
	const highestShrug = 0.06 // metres
	shrug := mgl32.Vec3{0, highestShrug * ease(0.2, 1.7, 1-whole.At(1, 1)), 0}
	b.place(shoulder+limb, joint, b.carry(chest, joint.Add(shrug)), trunk.Mul3(rotation(turn.Mul(0.5))))
	b.place(upperArm+limb, joint, b.carry(chest, joint.Add(shrug)), trunk.Mul3(whole))
	joint, halfBend := mgl32.Vec3{outward(side) * armX, elbowY, 0}, mgl32.Rotate3DX(-a.bend/2)
	b.hinge(elbow+limb, upperArm+limb, joint, halfBend)
	b.hinge(forearm+limb, elbow+limb, joint, halfBend)
}

// solveLeg bends the knee ahead, by as much as brings the ankle to its place.
func (b *bones) solveLeg(p *pose, side int) {
	x, limb := outward(side)*legX, side*limbBones
	hipAt := b.carry(pelvis, mgl32.Vec3{x, hipY, 0})
	along := p.ankles[side].Sub(hipAt)
	length := max(along.Len(), 1e-4)
	along = along.Mul(1 / length)
	length = mgl32.Clamp(length, 0.1, legReach)

	apart := mix(0.45, 0.15, ease(0.25, 0.5, length)) // a folded leg's knee passes beside the belly
	across := b[pelvis].Mat3().Mul3x1(mgl32.Vec3{1, 0, -apart * outward(side)})
	ahead := along.Cross(across).Normalize()
	across = ahead.Cross(along)
	down := (length*length + thighLength*thighLength - shinLength*shinLength) / (2 * length)
	kneeAt := hipAt.Add(along.Mul(down)).Add(ahead.Mul(math32.Sqrt(max(thighLength*thighLength-down*down, 0))))
	ankleAt := hipAt.Add(along.Mul(length))

	thighUp, spine := hipAt.Sub(kneeAt).Mul(1/thighLength), b[pelvis].Col(1).Vec3()
	// Both terms bisect the two. The second holds in a fold so tight that the first vanishes.
	hipUp := thighUp.Add(spine).Add(across.Cross(thighUp.Sub(spine)).Mul(0.5))
	b.place(hip+limb, mgl32.Vec3{x, hipY, 0}, hipAt, upright(hipUp, across.Add(b[pelvis].Col(0).Vec3())))
	b.place(thigh+limb, mgl32.Vec3{x, hipY, 0}, hipAt, upright(thighUp, across))
	b.place(knee+limb, mgl32.Vec3{x, kneeY, 0}, kneeAt, upright(along.Mul(-1), across))
	b.place(shin+limb, mgl32.Vec3{x, kneeY, 0}, kneeAt, upright(kneeAt.Sub(ankleAt), across))
	b.place(foot+limb, mgl32.Vec3{x, ankleY, 0}, ankleAt, rotation(angles{p.toes[side], 0.08 * outward(side), 0}))
}

// place turns a bone about its joint, and moves the joint to a point.
func (b *bones) place(bone int, joint, to mgl32.Vec3, turn mgl32.Mat3) {
	shift := to.Sub(turn.Mul3x1(joint))
	b[bone] = mgl32.Mat4{turn[0], turn[1], turn[2], 0, turn[3], turn[4], turn[5], 0, turn[6], turn[7], turn[8], 0, shift[0], shift[1], shift[2], 1}
}

// hinge turns a bone about its joint with its parent.
func (b *bones) hinge(bone, parent int, joint mgl32.Vec3, turn mgl32.Mat3) {
	b.place(bone, joint, b.carry(parent, joint), b[parent].Mat3().Mul3(turn))
}

// carry returns where a bone takes a point of the modelled figure.
func (b *bones) carry(bone int, point mgl32.Vec3) mgl32.Vec3 {
	return b[bone].Mul4x1(point.Vec4(1)).Vec3()
}
