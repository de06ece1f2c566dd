package avatar

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// The heights of the rings between which a limb leaves its host.
const (
	armpitY, shoulderTopY = 1.14, 1.305
	thumbLowY, thumbHighY = 0.775, 0.825
)

// model makes the figure, standing with its arms straight down. The body is one
// closed surface, and each accessory is another.
func model(level detail) *net {
	l := &loft{level: level}
	trunk := l.tube(trunkTube())
	l.stack(trunk, headTube())
	l.fork(trunk, mgl32.Vec3{0, 0.675, -0.005}, legTube())
	arm := l.branch(trunk, armpitY, shoulderTopY, armTube())
	l.branch(arm, thumbLowY, thumbHighY, thumbTube())
	for _, t := range accessories() {
		l.tube(t)
	}
	if level == far {
		paintHair(&l.net)
	}
	l.mirror()
	return &l.net
}

// paintHair colours the back of the head, which is all the hair that a far figure has.
func paintHair(n *net) {
	showsFromAhead := func(k int) bool { return n.knots[k].position[1] < neckY || n.knots[k].position[2] > 0 }
	for i, f := range n.faces {
		if f.paint == skin && !slices.ContainsFunc(f.knots[:], showsFromAhead) {
			n.faces[i].paint = hair
		}
	}
}

func trunkTube() tube {
	return tube{bones: []int{pelvis, chest, head}, sides: sides{6, 12, 16}, boxy: 0.35, rings: []ring{
		{0.745, 0, -0.008, 0.222, 0.128, 13, trousers, 0, middle},
		{0.805, 0, -0.008, 0.215, 0.146, 4, trousers, 0, near},
		{0.85, 0, 0, 0.208, 0.146, 0, leather, 0.1, middle},
		{0.895, 0, 0, 0.2, 0.144, 0, shirt, 0.3, far},
		{0.90, 0, 0, 0.21, 0.156, 0, shirt, 0.3, near},
		{0.97, 0, 0.003, 0.2, 0.156, 0, shirt, 0.7, near},
		{1.045, 0, 0.005, 0.197, 0.16, 0, cream, 1, middle},
		{1.1, 0, 0.005, 0.197, 0.162, 0, shirt, 1, middle},
		{armpitY, 0, 0.005, 0.198, 0.162, 0, shirt, 1, far},
		{1.195, 0, 0.004, 0.2, 0.158, 0, shirt, 1, near},
		{1.255, 0, 0, 0.19, 0.144, 0, shirt, 1, near},
		{shoulderTopY, 0, 0, 0.165, 0.12, 0, shirt, 1, far},
		{1.328, 0, 0, 0.115, 0.098, 0, trim, 1, near},
		{1.352, 0, 0, 0.11, 0.096, 0, trim, 1.15, near},
		{1.354, 0, 0.004, 0.08, 0.074, 0, skin, 1.4, middle},
		{1.368, 0, 0.008, 0.078, 0.074, 0, skin, 1.8, near},
	}}
}

func headTube() tube {
	return tube{bones: []int{head}, sides: sides{6, 8, 16}, boxy: 0.3, rings: []ring{
		{1.378, 0, 0.02, 0.118, 0.118, 0, skin, 0, near},
		{1.41, 0, 0.015, 0.17, 0.163, 0, skin, 0, far},
		{1.47, 0, 0.01, 0.2, 0.187, 0, skin, 0, middle},
		{1.55, 0, 0.01, 0.205, 0.19, 0, skin, 0, near},
		{1.64, 0, 0.01, 0.2, 0.186, 0, trim, 0, far}, // the cap
		{1.65, 0, 0.003, 0.222, 0.212, 0, trim, 0, middle},
		{1.68, 0, 0.003, 0.22, 0.21, 0, shirt, 0, near},
		{1.735, 0, 0, 0.195, 0.187, 0, shirt, 0, far},
		{1.78, 0, 0, 0.125, 0.12, 0, shirt, 0, middle},
		{1.8, 0, 0, 0, 0, 0, shirt, 0, far},
	}}
}

// armTube's upper rings fan out around the armpit, until they face the trunk.
func armTube() tube {
	return tube{bones: []int{forearm, elbow, upperArm, shoulder, chest}, sides: sides{3, 6, 10}, rings: []ring{
		{0.695, armX - 0.006, 0.003, 0, 0, 0, skin, 0, far},
		{0.708, armX - 0.004, 0.003, 0.032, 0.046, 0, skin, 0, near},
		{0.74, armX, 0.003, 0.047, 0.065, 0, skin, 0, middle},
		{thumbLowY, armX, 0.003, 0.052, 0.068, 0, skin, 0, near},
		{thumbHighY, armX, 0.002, 0.047, 0.055, 0, skin, 0, near},
		{0.845, armX, 0, 0.043, 0.046, 0, trim, 0, near},
		{0.847, armX, 0, 0.06, 0.063, 0, trim, 0, far},
		{0.885, armX, 0, 0.063, 0.066, 0, shirt, 0, near},
		{0.94, armX, 0, 0.067, 0.07, 0, shirt, 0.05, near},
		{0.985, armX, 0, 0.068, 0.072, 0, shirt, 0.45, near},
		{elbowY, armX, 0, 0.067, 0.073, 0, shirt, 1, far},
		{1.055, armX, 0, 0.069, 0.075, 2, shirt, 1.55, near},
		{1.105, armX, 0, 0.069, 0.077, 9, shirt, 2, near},
		{1.156, armX + 0.003, 0, 0.073, 0.082, 24, shirt, 2.1, middle},
		{1.2, armX - 0.011, 0, 0.079, 0.087, 46, shirt, 2.45, far},
		{1.224, armX - 0.048, 0, 0.081, 0.091, 72, shirt, 3.05, middle},
		{1.225, 0.182, 0, 0.088, 0.096, 101, shirt, 3.7, far},
	}}
}

func thumbTube() tube {
	return tube{bones: []int{forearm}, sides: sides{near: 6}, facing: -quarterTurn, rings: []ring{
		{0.752, armX - 0.012, 0.104, 0, 0, 0, skin, 0, near},
		{0.762, armX - 0.011, 0.099, 0.018, 0.017, 30, skin, 0, near},
		{0.787, armX - 0.006, 0.083, 0.023, 0.023, 55, skin, 0, near},
		{0.8, armX, 0.059, 0.025, 0.029, 100, skin, 0, near},
	}}
}

// legTube starts at the sole: the boot is its lowest rings, drawn out ahead.
func legTube() tube {
	return tube{bones: []int{foot, shin, knee, thigh, hip}, sides: sides{3, 6, 10}, boxy: 0.15, rings: []ring{
		{0, legX, 0.05, 0, 0, 0, cream, 0, far},
		{0, legX, 0.05, 0.084, 0.15, 0, cream, 0, middle},
		{0.032, legX, 0.05, 0.088, 0.156, 0, leather, 0, middle},
		{0.08, legX, 0.048, 0.082, 0.146, 0, leather, 0, near},
		{0.112, legX, 0.022, 0.072, 0.104, 0, leather, 0.15, far},
		{0.135, legX, 0.003, 0.066, 0.074, 0, leather, 0.55, near},
		{0.17, legX, 0, 0.066, 0.07, 0, cream, 0.9, near},
		{0.205, legX, 0, 0.068, 0.072, 0, trousers, 1, near},
		{0.207, legX, 0, 0.083, 0.087, 0, trousers, 1, middle},
		{0.31, legX, 0, 0.086, 0.091, 0, trousers, 1, near},
		{0.38, legX, 0.001, 0.087, 0.095, 0, trousers, 1.4, near},
		{kneeY, legX, 0.004, 0.088, 0.099, 0, trousers, 2, far},
		{0.48, legX, 0.002, 0.091, 0.102, 0, trousers, 2.6, near},
		{0.55, legX, 0, 0.095, 0.107, 0, trousers, 3, middle},
		{0.63, legX, -0.002, 0.1, 0.113, 6, trousers, 3.2, near},
		{0.695, legX, -0.005, 0.105, 0.12, 16, trousers, 3.6, middle},
	}}
}
