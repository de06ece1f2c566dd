package avatar

import "github.com/go-gl/mathgl/mgl32"

// paint is a place in an outfit.
type paint uint8

const (
	skin paint = iota
	hair
	shirt
	trim // a darker shade of the shirt
	trousers
	leather
	canvas
	cream
	dark
	lips
	paintCount
)

// detail is how finely the figure is made.
type detail uint8

const (
	far detail = iota
	middle
	near
	detailCount
)

// ring is a level cross-section of the figure.
type ring struct {
	y, x, z    float32 // its centre
	wide, deep float32 // its radii along X and Z; both 0 closes the tube
	paint      paint   // from here to the next ring
	share      float32 // of the way from the tube's first bone to its last
	neededFrom detail
}

// tube is a stack of rings from the bottom up, bent by a chain of bones.
type tube struct {
	bones      []int
	paired     bool    // it is the left one of two
	boxy       float32 // 0 is an ellipse, 1 nearly a rectangle
	curl       float32 // 1/m: how its sides turn up
	thin       bool    // so fewer sides will do
	neededFrom detail
	rings      []ring
}

// body is the figure, standing with its arms straight down.
func body() []tube {
	return append([]tube{trunk(), skull(), armTube(), legTube(), boot(), hairTube(), backpack()}, features()...)
}

func trunk() tube {
	return tube{bones: []int{pelvis, chest, head}, boxy: 0.4, rings: []ring{
		{0.68, 0, 0, 0, 0, trousers, 0, far},
		{0.71, 0, -0.005, 0.15, 0.10, trousers, 0, near},
		{0.79, 0, -0.005, 0.224, 0.148, trousers, 0, far},
		{0.85, 0, 0, 0.215, 0.148, leather, 0.1, middle},
		{0.895, 0, 0, 0.21, 0.146, shirt, 0.3, far},
		{0.90, 0, 0, 0.222, 0.158, shirt, 0.3, near},
		{1.00, 0, 0.003, 0.215, 0.158, shirt, 0.8, near},
		{1.09, 0, 0.005, 0.222, 0.162, cream, 1, middle},
		{1.145, 0, 0.005, 0.228, 0.162, shirt, 1, middle},
		{1.25, 0, 0, 0.235, 0.145, shirt, 1, far},
		{1.305, 0, 0, 0.19, 0.118, shirt, 1, near},
		{1.325, 0, 0, 0.12, 0.10, trim, 1, middle},
		{1.355, 0, 0, 0.115, 0.10, trim, 1.2, near},
		{1.36, 0, 0, 0.075, 0.07, skin, 1.4, near},
		{1.41, 0, 0, 0, 0, shirt, 2, far},
	}}
}

func skull() tube {
	return tube{bones: []int{head}, boxy: 0.3, rings: []ring{
		{1.355, 0, 0.03, 0, 0, skin, 0, far},
		{1.37, 0, 0.025, 0.11, 0.11, skin, 0, near},
		{1.41, 0, 0.015, 0.17, 0.163, skin, 0, far},
		{1.47, 0, 0.01, 0.2, 0.187, skin, 0, middle},
		{1.55, 0, 0.01, 0.205, 0.19, skin, 0, near},
		{1.64, 0, 0.01, 0.2, 0.186, skin, 0, far},
		{1.65, 0, 0.003, 0.222, 0.212, trim, 0, middle}, // the cap
		{1.68, 0, 0.003, 0.22, 0.21, shirt, 0, middle},
		{1.735, 0, 0, 0.195, 0.187, shirt, 0, far},
		{1.78, 0, 0, 0.125, 0.12, shirt, 0, middle},
		{1.8, 0, 0, 0, 0, shirt, 0, far},
	}}
}

func hairTube() tube {
	return tube{bones: []int{head}, boxy: 0.4, neededFrom: middle, rings: []ring{
		{1.42, 0, -0.09, 0, 0, hair, 0, middle},
		{1.435, 0, -0.10, 0.15, 0.09, hair, 0, middle},
		{1.50, 0, -0.075, 0.205, 0.135, hair, 0, near},
		{1.58, 0, -0.045, 0.218, 0.168, hair, 0, middle},
		{1.655, 0, -0.003, 0.214, 0.2, hair, 0, middle},
	}}
}

func armTube() tube {
	return tube{bones: []int{forearm, upperArm, chest}, paired: true, thin: true, rings: []ring{
		{0.70, armX, 0.005, 0, 0, skin, 0, far},
		{0.715, armX, 0.005, 0.042, 0.05, skin, 0, near},
		{0.765, armX, 0.008, 0.06, 0.072, skin, 0, far},
		{0.81, armX, 0.004, 0.055, 0.062, skin, 0, near},
		{0.84, armX, 0, 0.047, 0.05, skin, 0, near},
		{0.842, armX, 0, 0.064, 0.066, trim, 0, near},
		{0.885, armX, 0, 0.066, 0.068, shirt, 0, middle},
		{0.97, armX, 0, 0.068, 0.07, shirt, 0.1, near},
		{elbowY, armX, 0, 0.07, 0.074, shirt, 0.5, far},
		{1.08, armX, 0, 0.073, 0.076, shirt, 0.9, near},
		{1.22, armX - 0.005, 0, 0.083, 0.085, shirt, 1, far},
		{1.28, armX - 0.03, 0, 0.082, 0.078, shirt, 1.2, middle},
		{1.315, armX - 0.085, 0, 0, 0, shirt, 1.7, far},
	}}
}

func legTube() tube {
	return tube{bones: []int{foot, shin, thigh, pelvis}, paired: true, thin: true, rings: []ring{
		{0.02, legX, 0, 0.06, 0.07, leather, 0, far},
		{0.08, legX, 0, 0.066, 0.07, leather, 0.2, near},
		{0.17, legX, 0, 0.068, 0.072, cream, 0.9, near},
		{0.205, legX, 0, 0.07, 0.074, trousers, 1, middle},
		{0.207, legX, 0, 0.086, 0.09, trousers, 1, near},
		{0.37, legX, 0, 0.088, 0.092, trousers, 1.1, near},
		{kneeY, legX, 0.004, 0.09, 0.1, trousers, 1.5, far},
		{0.50, legX, 0, 0.095, 0.102, trousers, 1.9, middle},
		{0.70, legX, 0, 0.106, 0.12, trousers, 2, middle},
		{0.79, legX - 0.008, 0, 0.104, 0.12, trousers, 2.4, far},
		{0.86, legX - 0.03, 0, 0, 0, trousers, 3, middle},
	}}
}

func boot() tube {
	return tube{bones: []int{foot}, paired: true, boxy: 0.45, thin: true, neededFrom: middle, rings: []ring{
		{0, legX, 0.05, 0, 0, cream, 0, middle},
		{0, legX, 0.05, 0.082, 0.145, cream, 0, middle},
		{0.032, legX, 0.05, 0.086, 0.15, leather, 0, middle},
		{0.08, legX, 0.048, 0.08, 0.14, leather, 0, near},
		{0.115, legX, 0.02, 0.072, 0.1, leather, 0, middle},
		{0.14, legX, 0, 0, 0, leather, 0, middle},
	}}
}

func backpack() tube {
	return tube{bones: []int{chest}, boxy: 0.7, neededFrom: middle, rings: []ring{
		{0.965, 0, -0.19, 0, 0, canvas, 0, middle},
		{0.975, 0, -0.19, 0.125, 0.06, canvas, 0, middle},
		{1.02, 0, -0.195, 0.155, 0.085, canvas, 0, near},
		{1.16, 0, -0.195, 0.152, 0.085, leather, 0, middle},
		{1.162, 0, -0.195, 0.16, 0.094, leather, 0, near},
		{1.25, 0, -0.185, 0.145, 0.08, leather, 0, middle},
		{1.285, 0, -0.16, 0, 0, leather, 0, middle},
	}}
}

// features are the face, the cap's peak and other small things.
func features() []tube {
	smile := blob(head, lips, near, mgl32.Vec3{0, 1.447, 0.182}, mgl32.Vec3{0.052, 0.012, 0.015})
	smile.curl = 8
	return []tube{
		smile,
		blob(head, shirt, middle, mgl32.Vec3{0, 1.668, 0.19}, mgl32.Vec3{0.165, 0.018, 0.145}),
		blob(head, dark, middle, mgl32.Vec3{0.078, 1.555, 0.187}, mgl32.Vec3{0.024, 0.038, 0.016}),
		blob(head, cream, near, mgl32.Vec3{0.084, 1.57, 0.198}, mgl32.Vec3{0.008, 0.01, 0.006}),
		blob(head, skin, near, mgl32.Vec3{0, 1.505, 0.198}, mgl32.Vec3{0.028, 0.024, 0.03}),
		blob(head, skin, near, mgl32.Vec3{0.208, 1.53, 0.015}, mgl32.Vec3{0.026, 0.045, 0.032}),
		blob(forearm, skin, near, mgl32.Vec3{armX - 0.02, 0.785, 0.068}, mgl32.Vec3{0.024, 0.036, 0.026}),
		blob(pelvis, canvas, near, mgl32.Vec3{0, 0.872, 0.146}, mgl32.Vec3{0.04, 0.028, 0.014}),
	}
}

// blob is an ellipsoid. One that is off the middle has a twin.
func blob(bone int, p paint, neededFrom detail, at, radii mgl32.Vec3) tube {
	t := tube{bones: []int{bone}, paired: at[0] != 0, thin: radii[0] < 0.1, neededFrom: neededFrom}
	for i, r := range []struct{ up, out float32 }{{-1, 0}, {-0.7, 0.71}, {0, 1}, {0.7, 0.71}, {1, 0}} {
		t.rings = append(t.rings, ring{at[1] + r.up*radii[1], at[0], at[2], r.out * radii[0], r.out * radii[2], p, 0, near * detail(i%2)})
	}
	return t
}
