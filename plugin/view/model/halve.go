package model

import "image"

// halved averages each square of four pixels, as a mipmap does. Package draw
// would multiply by alpha, and lose the colour of clear pixels.
func halved(from *image.NRGBA) *image.NRGBA {
	width, height := from.Rect.Dx(), from.Rect.Dy()
	to := image.NewNRGBA(image.Rect(0, 0, (width+1)/2, (height+1)/2))
	for y := range to.Rect.Dy() {
		upper, lower := from.Pix[2*y*from.Stride:], from.Pix[min(2*y+1, height-1)*from.Stride:]
		row := to.Pix[y*to.Stride:][:to.Stride]
		for i := range row {
			left := 2*(i&^3) + i&3
			right := min(left+4, 4*(width-1)+i&3)
			row[i] = uint8((int(upper[left]) + int(upper[right]) + int(lower[left]) + int(lower[right]) + 2) / 4)
		}
	}
	return to
}
