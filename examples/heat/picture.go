package main

import (
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"slices"
)

// draw writes a PNG with a pixel for each cell, from black for the coldest through red and yellow to white.
func draw(path string, plate []float64, size int) error {
	glow := make(color.Palette, 256)
	for i := range glow {
		channel := func(from int) uint8 { return uint8(min(max(3*i-from, 0), 255)) }
		glow[i] = color.RGBA{channel(0), channel(255), channel(510), 255}
	}
	picture := image.NewPaletted(image.Rect(0, 0, size, size), glow)
	if coldest, hottest := slices.Min(plate), slices.Max(plate); coldest < hottest {
		for i, temperature := range plate {
			picture.Pix[i] = uint8((temperature - coldest) / (hottest - coldest) * 255)
		}
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, picture), file.Close())
}
