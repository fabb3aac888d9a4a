package binding

import (
	"github.com/weftmpi/weft/cmd/libmpi/internal/typemap"
	"github.com/weftmpi/weft/collectives/kernel"
	"github.com/weftmpi/weft/internal/datatype"
)

// basic is what a predefined datatype is besides its type map.
type basic struct {
	*typemap.Type
	// wire is how the engine sees a message of it: as bytes, with a fingerprint for the signed and floating
	// types. The rest match anything, since working C programs mix up signedness, and Go has no twin for most.
	wire *datatype.Type
	// element is the Go type on which the engine's atomics do its arithmetic, if there is one.
	element *datatype.Type
	kernels kernelSet
}

var basics = map[*typemap.Type]*basic{}

// define makes a predefined datatype of each handle.
func define(b basic, handles ...handle) {
	if b.wire == nil {
		b.wire = datatype.Raw
	}
	basics[b.Basic] = &b
	for _, h := range handles {
		datatypes.put(h, &dataType{
			Type: b.Type, basic: &b, wire: b.wire, committed: true, plain: b.Contiguous(2),
			object: object{handle: h, kind: ofDatatype, name: datatypeNames[h]},
		})
	}
}

func primitive[T any](kernels kernelSet) basic {
	element := datatype.Of[T]()
	return basic{Type: typemap.Primitive(element.Size, element.Size), element: element, kernels: kernels}
}

func (b basic) checked() basic {
	b.wire = &datatype.Type{Size: 1, Print: b.element.Print}
	return b
}

func complexOf[T complex64 | complex128]() basic {
	b := primitive[T](arithmeticKernels[T]())
	b.Type = typemap.Primitive(b.Size, b.Size/2)
	return b
}

func opaque(size, alignment int) basic { return basic{Type: typemap.Primitive(size, alignment)} }

func pair[V, I kernel.Real](value, index handle) basic {
	return basic{Type: typemap.Pair(datatypes.get(value).Type, datatypes.get(index).Type), kernels: pairKernels[V, I]()}
}

// longDouble is the size and alignment of C's widest number on 64-bit Linux.
const longDouble = 16

// The sizes are those of 64-bit Linux, and of Fortran's default kinds there.
func init() {
	define(primitive[int8](integerKernels[int8]()), MPI_CHAR, MPI_SIGNED_CHAR, MPI_INT8_T, MPI_INTEGER1, MPI_CHARACTER)
	define(primitive[int16](integerKernels[int16]()).checked(), MPI_SHORT, MPI_INT16_T, MPI_INTEGER2)
	define(primitive[int32](integerKernels[int32]()).checked(), MPI_INT, MPI_INT32_T, MPI_INTEGER, MPI_INTEGER4)
	define(primitive[int64](integerKernels[int64]()).checked(), MPI_LONG, MPI_LONG_LONG, MPI_INT64_T, MPI_AINT, MPI_COUNT, MPI_OFFSET, MPI_INTEGER8)
	define(primitive[uint8](integerKernels[uint8]()), MPI_UNSIGNED_CHAR, MPI_UINT8_T)
	define(primitive[uint16](integerKernels[uint16]()), MPI_UNSIGNED_SHORT, MPI_UINT16_T)
	define(primitive[uint32](integerKernels[uint32]()), MPI_UNSIGNED, MPI_UINT32_T)
	define(primitive[uint64](integerKernels[uint64]()), MPI_UNSIGNED_LONG, MPI_UNSIGNED_LONG_LONG, MPI_UINT64_T)
	define(primitive[float32](arithmeticKernels[float32]()).checked(), MPI_FLOAT, MPI_REAL, MPI_REAL4)
	define(primitive[float64](arithmeticKernels[float64]()).checked(), MPI_DOUBLE, MPI_DOUBLE_PRECISION, MPI_REAL8)
	define(complexOf[complex64](), MPI_C_FLOAT_COMPLEX, MPI_CXX_FLOAT_COMPLEX, MPI_COMPLEX, MPI_COMPLEX8)
	define(complexOf[complex128](), MPI_C_DOUBLE_COMPLEX, MPI_CXX_DOUBLE_COMPLEX, MPI_DOUBLE_COMPLEX, MPI_COMPLEX16)
	define(primitive[uint8](bitKernels()), MPI_BYTE)
	define(primitive[uint8](logicalKernels[uint8]()), MPI_C_BOOL, MPI_CXX_BOOL, MPI_LOGICAL1)
	define(primitive[uint16](logicalKernels[uint16]()), MPI_LOGICAL2)
	define(primitive[uint32](logicalKernels[uint32]()), MPI_LOGICAL, MPI_LOGICAL4)
	define(primitive[uint64](logicalKernels[uint64]()), MPI_LOGICAL8)
	define(opaque(1, 1), MPI_PACKED)
	define(opaque(2, 2), MPI_REAL2)
	define(opaque(4, 2), MPI_COMPLEX4)
	define(opaque(4, 4), MPI_WCHAR)
	define(opaque(16, 16), MPI_LOGICAL16, MPI_INTEGER16, MPI_REAL16)
	define(opaque(32, 16), MPI_COMPLEX32)

	define(pair[float32, int32](MPI_FLOAT, MPI_INT), MPI_FLOAT_INT)
	define(pair[float64, int32](MPI_DOUBLE, MPI_INT), MPI_DOUBLE_INT)
	define(pair[int16, int32](MPI_SHORT, MPI_INT), MPI_SHORT_INT)
	define(pair[int32, int32](MPI_INT, MPI_INT), MPI_2INT, MPI_2INTEGER)
	define(pair[int64, int32](MPI_LONG, MPI_INT), MPI_LONG_INT)
	define(pair[float32, float32](MPI_REAL, MPI_REAL), MPI_2REAL)
	define(pair[float64, float64](MPI_DOUBLE, MPI_DOUBLE), MPI_2DOUBLE_PRECISION)

	wide := typemap.Primitive(longDouble, longDouble)
	define(inC(wide, MPI_LONG_DOUBLE, MPI_SUM, MPI_PROD, MPI_MIN, MPI_MAX), MPI_LONG_DOUBLE)
	define(inC(typemap.Primitive(2*longDouble, longDouble), MPI_C_LONG_DOUBLE_COMPLEX, MPI_SUM, MPI_PROD),
		MPI_C_LONG_DOUBLE_COMPLEX, MPI_CXX_LONG_DOUBLE_COMPLEX)
	define(inC(typemap.Pair(wide, datatypes.get(MPI_INT).Type), MPI_LONG_DOUBLE_INT, MPI_MINLOC, MPI_MAXLOC), MPI_LONG_DOUBLE_INT)
}

func typeMatchSize(class, size int, result *handle) {
	candidates := map[int][]handle{
		MPI_TYPECLASS_INTEGER: {MPI_INTEGER1, MPI_INTEGER2, MPI_INTEGER4, MPI_INTEGER8, MPI_INTEGER16},
		MPI_TYPECLASS_REAL:    {MPI_REAL4, MPI_REAL8, MPI_REAL16},
		MPI_TYPECLASS_COMPLEX: {MPI_COMPLEX8, MPI_COMPLEX16, MPI_COMPLEX32},
	}
	for _, h := range candidates[class] {
		if datatypes.get(h).Size == size {
			*result = h
			return
		}
	}
	fail(MPI_ERR_ARG, "no datatype of class %d has %d bytes", class, size)
}

func typeGetValueIndex(value, index *dataType, result *handle) {
	pairs := map[[2]handle]handle{
		{MPI_FLOAT, MPI_INT}: MPI_FLOAT_INT, {MPI_DOUBLE, MPI_INT}: MPI_DOUBLE_INT, {MPI_LONG, MPI_INT}: MPI_LONG_INT,
		{MPI_INT, MPI_INT}: MPI_2INT, {MPI_SHORT, MPI_INT}: MPI_SHORT_INT, {MPI_LONG_DOUBLE, MPI_INT}: MPI_LONG_DOUBLE_INT,
	}
	var found bool
	if *result, found = pairs[[2]handle{value.valid().handle, index.valid().handle}]; !found {
		*result = MPI_DATATYPE_NULL
	}
}
