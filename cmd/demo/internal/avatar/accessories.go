package avatar

import "github.com/go-gl/mathgl/mgl32"

// accessories are the small closed shells that sit on the body, each on one bone.
func accessories() []tube {
	smile := blob(head, lips, sides{near: 8}, mgl32.Vec3{0, 1.447, 0.182}, mgl32.Vec3{0.052, 0.012, 0.015})
	smile.curl = 8
	peak := blob(head, shirt, sides{0, 8, 16}, mgl32.Vec3{0, 1.668, 0.19}, mgl32.Vec3{0.165, 0.018, 0.145})
	eye := blob(head, dark, sides{0, 4, 8}, mgl32.Vec3{0.078, 1.555, 0.187}, mgl32.Vec3{0.024, 0.038, 0.016})
	glint := blob(head, cream, sides{near: 4}, mgl32.Vec3{0.084, 1.57, 0.198}, mgl32.Vec3{0.008, 0.01, 0.006})
	nose := blob(head, skin, sides{near: 8}, mgl32.Vec3{0, 1.505, 0.198}, mgl32.Vec3{0.028, 0.024, 0.03})
	ear := blob(head, skin, sides{near: 6}, mgl32.Vec3{0.208, 1.53, 0.015}, mgl32.Vec3{0.026, 0.045, 0.032})
	buckle := blob(pelvis, canvas, sides{near: 6}, mgl32.Vec3{0, 0.872, 0.146}, mgl32.Vec3{0.04, 0.028, 0.014})
	return []tube{hairTube(), backpack(), smile, peak, eye, glint, nose, ear, buckle}
}

func hairTube() tube {
	return tube{bones: []int{head}, sides: sides{0, 8, 16}, boxy: 0.4, rings: []ring{
		{1.42, 0, -0.09, 0, 0, 0, hair, 0, middle},
		{1.435, 0, -0.10, 0.15, 0.09, 0, hair, 0, middle},
		{1.50, 0, -0.075, 0.205, 0.135, 0, hair, 0, near},
		{1.58, 0, -0.045, 0.218, 0.168, 0, hair, 0, middle},
		{1.655, 0, -0.003, 0.214, 0.2, 0, hair, 0, middle},
		{1.67, 0, 0, 0, 0, 0, hair, 0, middle},
	}}
}

func backpack() tube {
	return tube{bones: []int{chest}, sides: sides{0, 8, 16}, boxy: 0.7, rings: []ring{
		{0.965, 0, -0.19, 0, 0, 0, canvas, 0, middle},
		{0.975, 0, -0.19, 0.125, 0.06, 0, canvas, 0, middle},
		{1.02, 0, -0.195, 0.155, 0.085, 0, canvas, 0, near},
		{1.16, 0, -0.195, 0.152, 0.085, 0, leather, 0, middle},
		{1.162, 0, -0.195, 0.16, 0.094, 0, leather, 0, near},
		{1.25, 0, -0.185, 0.145, 0.08, 0, leather, 0, middle},
		{1.285, 0, -0.16, 0, 0, 0, leather, 0, middle},
	}}
}

// blob is an ellipsoid.
func blob(bone int, p paint, corners sides, at, radii mgl32.Vec3) tube {
	t := tube{bones: []int{bone}, sides: corners}
	for i, r := range []struct{ up, out float32 }{{-1, 0}, {-0.7, 0.71}, {0, 1}, {0.7, 0.71}, {1, 0}} {
		t.rings = append(t.rings, ring{at[1] + r.up*radii[1], at[0], at[2], r.out * radii[0], r.out * radii[2], 0, p, 0, near * detail(i%2)})
	}
	return t
}
