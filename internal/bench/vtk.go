package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

// vtkScript prints the best of five times of flying edges, with normals, over a cube of densities.
const vtkScript = `
import sys, timeit, numpy
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkSMPTools
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkFiltersCore import vtkFlyingEdges3D

vtkSMPTools.SetBackend("Sequential")
cube, image = numpy.load(sys.argv[1]), vtkImageData()
image.SetDimensions(*cube.shape[::-1])
image.GetPointData().SetScalars(numpy_to_vtk(cube.ravel()))

def mesh() -> None:
    edges = vtkFlyingEdges3D()
    edges.SetInputData(image)
    edges.SetValue(0, 0.5)
    edges.Update()

print(min(timeit.repeat(mesh, number=1, repeat=5)))
`

// flyingEdges meshes the density that a world exports, on one thread.
func (b *bench) flyingEdges(world string) string {
	if b.vtk == "" {
		return "VTK flying edges, meshing alone: 0.11 Y (stated; pass -vtk to measure it)"
	}
	cube := filepath.Join(b.dir, "cube.npy")
	run(b.binary, "export", world, "--format", "npy", "--field", "density", "-o", cube)
	return fmt.Sprint("VTK flying edges, meshing alone: ", b.inY(must(strconv.ParseFloat(strings.TrimSpace(run(b.vtk, "-c", vtkScript, cube)), 64))))
}
