// Code generated from abi.txt by go generate. DO NOT EDIT.

package binding

const maxArguments = 13

const (
	MPI_VERSION                    = 5
	MPI_SUBVERSION                 = 0
	MPI_ABI_VERSION                = 1
	MPI_ABI_SUBVERSION             = 0
	MPI_MAX_DATAREP_STRING         = 128
	MPI_MAX_ERROR_STRING           = 512
	MPI_MAX_INFO_KEY               = 256
	MPI_MAX_INFO_VAL               = 1024
	MPI_MAX_LIBRARY_VERSION_STRING = 8192
	MPI_MAX_OBJECT_NAME            = 128
	MPI_MAX_PORT_NAME              = 1024
	MPI_MAX_PROCESSOR_NAME         = 256
	MPI_MAX_STRINGTAG_LEN          = 1024
	MPI_MAX_PSET_NAME_LEN          = 1024
	MPI_BSEND_OVERHEAD             = 512
	MPI_F_STATUS_SIZE              = 8
	MPI_F_SOURCE                   = 0
	MPI_F_TAG                      = 1
	MPI_F_ERROR                    = 2
	MPI_T_ERR_CANNOT_INIT          = 1001
	MPI_T_ERR_NOT_ACCESSIBLE       = 1002
	MPI_T_ERR_NOT_INITIALIZED      = 1003
	MPI_T_ERR_NOT_SUPPORTED        = 1004
	MPI_T_ERR_MEMORY               = 1005
	MPI_T_ERR_INVALID              = 1006
	MPI_T_ERR_INVALID_INDEX        = 1007
	MPI_T_ERR_INVALID_ITEM         = 1008
	MPI_T_ERR_INVALID_SESSION      = 1009
	MPI_T_ERR_INVALID_HANDLE       = 1010
	MPI_T_ERR_INVALID_NAME         = 1011
	MPI_T_ERR_OUT_OF_HANDLES       = 1012
	MPI_T_ERR_OUT_OF_SESSIONS      = 1013
	MPI_T_ERR_CVAR_SET_NOT_NOW     = 1014
	MPI_T_ERR_CVAR_SET_NEVER       = 1015
	MPI_T_ERR_PVAR_NO_WRITE        = 1016
	MPI_T_ERR_PVAR_NO_STARTSTOP    = 1017
	MPI_T_ERR_PVAR_NO_ATOMIC       = 1018
	MPI_ERR_LASTCODE               = 16383
	MPI_MODE_APPEND                = 1
	MPI_MODE_CREATE                = 2
	MPI_MODE_DELETE_ON_CLOSE       = 4
	MPI_MODE_EXCL                  = 8
	MPI_MODE_RDONLY                = 16
	MPI_MODE_RDWR                  = 32
	MPI_MODE_SEQUENTIAL            = 64
	MPI_MODE_UNIQUE_OPEN           = 128
	MPI_MODE_WRONLY                = 256
	MPI_MODE_NOCHECK               = 1024
	MPI_MODE_NOPRECEDE             = 2048
	MPI_MODE_NOPUT                 = 4096
	MPI_MODE_NOSTORE               = 8192
	MPI_MODE_NOSUCCEED             = 16384
	MPI_ANY_SOURCE                 = -1
	MPI_ANY_TAG                    = -2
	MPI_PROC_NULL                  = -3
	MPI_ROOT                       = -4
	MPI_UNDEFINED                  = -32766
	MPI_THREAD_SINGLE              = 0
	MPI_THREAD_FUNNELED            = 1024
	MPI_THREAD_SERIALIZED          = 2048
	MPI_THREAD_MULTIPLE            = 4096
	MPI_ORDER_C                    = 12
	MPI_ORDER_FORTRAN              = 15
	MPI_DISTRIBUTE_NONE            = 16
	MPI_DISTRIBUTE_BLOCK           = 17
	MPI_DISTRIBUTE_CYCLIC          = 18
	MPI_DISTRIBUTE_DFLT_DARG       = 19
	MPI_COMBINER_NAMED             = 101
	MPI_COMBINER_DUP               = 102
	MPI_COMBINER_CONTIGUOUS        = 103
	MPI_COMBINER_VECTOR            = 104
	MPI_COMBINER_HVECTOR           = 105
	MPI_COMBINER_INDEXED           = 106
	MPI_COMBINER_HINDEXED          = 107
	MPI_COMBINER_INDEXED_BLOCK     = 108
	MPI_COMBINER_HINDEXED_BLOCK    = 109
	MPI_COMBINER_STRUCT            = 110
	MPI_COMBINER_SUBARRAY          = 111
	MPI_COMBINER_DARRAY            = 112
	MPI_COMBINER_F90_REAL          = 113
	MPI_COMBINER_F90_COMPLEX       = 114
	MPI_COMBINER_F90_INTEGER       = 115
	MPI_COMBINER_RESIZED           = 116
	MPI_COMBINER_VALUE_INDEX       = 117
	MPI_TYPECLASS_INTEGER          = 192
	MPI_TYPECLASS_REAL             = 193
	MPI_TYPECLASS_COMPLEX          = 194
	MPI_IDENT                      = 201
	MPI_CONGRUENT                  = 202
	MPI_SIMILAR                    = 203
	MPI_UNEQUAL                    = 204
	MPI_CART                       = 211
	MPI_GRAPH                      = 212
	MPI_DIST_GRAPH                 = 213
	MPI_COMM_TYPE_SHARED           = 221
	MPI_COMM_TYPE_HW_UNGUIDED      = 222
	MPI_COMM_TYPE_HW_GUIDED        = 223
	MPI_COMM_TYPE_RESOURCE_GUIDED  = 224
	MPI_LOCK_EXCLUSIVE             = 301
	MPI_LOCK_SHARED                = 302
	MPI_WIN_FLAVOR_CREATE          = 311
	MPI_WIN_FLAVOR_ALLOCATE        = 312
	MPI_WIN_FLAVOR_DYNAMIC         = 313
	MPI_WIN_FLAVOR_SHARED          = 314
	MPI_WIN_UNIFIED                = 321
	MPI_WIN_SEPARATE               = 322
	MPI_SEEK_CUR                   = 401
	MPI_SEEK_END                   = 402
	MPI_SEEK_SET                   = 403
	MPI_KEYVAL_INVALID             = 0
	MPI_TAG_UB                     = 501
	MPI_IO                         = 502
	MPI_HOST                       = 503
	MPI_WTIME_IS_GLOBAL            = 504
	MPI_APPNUM                     = 505
	MPI_LASTUSEDCODE               = 506
	MPI_UNIVERSE_SIZE              = 507
	MPI_WIN_BASE                   = 601
	MPI_WIN_DISP_UNIT              = 602
	MPI_WIN_SIZE                   = 603
	MPI_WIN_CREATE_FLAVOR          = 604
	MPI_WIN_MODEL                  = 605
	MPI_T_VERBOSITY_USER_BASIC     = 9
	MPI_T_VERBOSITY_USER_DETAIL    = 10
	MPI_T_VERBOSITY_USER_ALL       = 12
	MPI_T_VERBOSITY_TUNER_BASIC    = 17
	MPI_T_VERBOSITY_TUNER_DETAIL   = 18
	MPI_T_VERBOSITY_TUNER_ALL      = 20
	MPI_T_VERBOSITY_MPIDEV_BASIC   = 33
	MPI_T_VERBOSITY_MPIDEV_DETAIL  = 34
	MPI_T_VERBOSITY_MPIDEV_ALL     = 36
	MPI_T_BIND_NO_OBJECT           = 1
	MPI_T_BIND_MPI_COMM            = 2
	MPI_T_BIND_MPI_DATATYPE        = 3
	MPI_T_BIND_MPI_ERRHANDLER      = 4
	MPI_T_BIND_MPI_FILE            = 5
	MPI_T_BIND_MPI_GROUP           = 6
	MPI_T_BIND_MPI_OP              = 7
	MPI_T_BIND_MPI_REQUEST         = 8
	MPI_T_BIND_MPI_WIN             = 9
	MPI_T_BIND_MPI_MESSAGE         = 10
	MPI_T_BIND_MPI_INFO            = 11
	MPI_T_BIND_MPI_SESSION         = 12
	MPI_T_SCOPE_CONSTANT           = 1
	MPI_T_SCOPE_READONLY           = 2
	MPI_T_SCOPE_LOCAL              = 3
	MPI_T_SCOPE_GROUP              = 4
	MPI_T_SCOPE_GROUP_EQ           = 5
	MPI_T_SCOPE_ALL                = 6
	MPI_T_SCOPE_ALL_EQ             = 7
	MPI_T_PVAR_CLASS_STATE         = 1
	MPI_T_PVAR_CLASS_LEVEL         = 2
	MPI_T_PVAR_CLASS_SIZE          = 3
	MPI_T_PVAR_CLASS_PERCENTAGE    = 4
	MPI_T_PVAR_CLASS_HIGHWATERMARK = 5
	MPI_T_PVAR_CLASS_LOWWATERMARK  = 6
	MPI_T_PVAR_CLASS_COUNTER       = 7
	MPI_T_PVAR_CLASS_AGGREGATE     = 8
	MPI_T_PVAR_CLASS_TIMER         = 9
	MPI_T_PVAR_CLASS_GENERIC       = 10
)

const (
	MPI_T_CB_REQUIRE_NONE              = 0
	MPI_T_CB_REQUIRE_MPI_RESTRICTED    = 3
	MPI_T_CB_REQUIRE_THREAD_SAFE       = 15
	MPI_T_CB_REQUIRE_ASYNC_SIGNAL_SAFE = 63
)

const (
	MPI_T_SOURCE_ORDERED   = 1
	MPI_T_SOURCE_UNORDERED = 2
)

const (
	MPI_SUCCESS                   = 0
	MPI_ERR_BUFFER                = 1
	MPI_ERR_COUNT                 = 2
	MPI_ERR_TYPE                  = 3
	MPI_ERR_TAG                   = 4
	MPI_ERR_COMM                  = 5
	MPI_ERR_RANK                  = 6
	MPI_ERR_REQUEST               = 7
	MPI_ERR_ROOT                  = 8
	MPI_ERR_GROUP                 = 9
	MPI_ERR_OP                    = 10
	MPI_ERR_TOPOLOGY              = 11
	MPI_ERR_DIMS                  = 12
	MPI_ERR_ARG                   = 13
	MPI_ERR_UNKNOWN               = 14
	MPI_ERR_TRUNCATE              = 15
	MPI_ERR_OTHER                 = 16
	MPI_ERR_INTERN                = 17
	MPI_ERR_PENDING               = 18
	MPI_ERR_IN_STATUS             = 19
	MPI_ERR_ACCESS                = 20
	MPI_ERR_AMODE                 = 21
	MPI_ERR_ASSERT                = 22
	MPI_ERR_BAD_FILE              = 23
	MPI_ERR_BASE                  = 24
	MPI_ERR_CONVERSION            = 25
	MPI_ERR_DISP                  = 26
	MPI_ERR_DUP_DATAREP           = 27
	MPI_ERR_FILE_EXISTS           = 28
	MPI_ERR_FILE_IN_USE           = 29
	MPI_ERR_FILE                  = 30
	MPI_ERR_INFO_KEY              = 31
	MPI_ERR_INFO_NOKEY            = 32
	MPI_ERR_INFO_VALUE            = 33
	MPI_ERR_INFO                  = 34
	MPI_ERR_IO                    = 35
	MPI_ERR_KEYVAL                = 36
	MPI_ERR_LOCKTYPE              = 37
	MPI_ERR_NAME                  = 38
	MPI_ERR_NO_MEM                = 39
	MPI_ERR_NOT_SAME              = 40
	MPI_ERR_NO_SPACE              = 41
	MPI_ERR_NO_SUCH_FILE          = 42
	MPI_ERR_PORT                  = 43
	MPI_ERR_QUOTA                 = 44
	MPI_ERR_READ_ONLY             = 45
	MPI_ERR_RMA_ATTACH            = 46
	MPI_ERR_RMA_CONFLICT          = 47
	MPI_ERR_RMA_RANGE             = 48
	MPI_ERR_RMA_SHARED            = 49
	MPI_ERR_RMA_SYNC              = 50
	MPI_ERR_SERVICE               = 51
	MPI_ERR_SIZE                  = 52
	MPI_ERR_SPAWN                 = 53
	MPI_ERR_UNSUPPORTED_DATAREP   = 54
	MPI_ERR_UNSUPPORTED_OPERATION = 55
	MPI_ERR_WIN                   = 56
	MPI_ERR_RMA_FLAVOR            = 57
	MPI_ERR_PROC_ABORTED          = 58
	MPI_ERR_VALUE_TOO_LARGE       = 59
	MPI_ERR_SESSION               = 60
	MPI_ERR_ERRHANDLER            = 61
	MPI_ERR_ABI                   = 62
)

const (
	MPI_OP_NULL = 0x20
	MPI_SUM     = 0x21
	MPI_MIN     = 0x22
	MPI_MAX     = 0x23
	MPI_PROD    = 0x24
	MPI_BAND    = 0x28
	MPI_BOR     = 0x29
	MPI_BXOR    = 0x2a
	MPI_LAND    = 0x30
	MPI_LOR     = 0x31
	MPI_LXOR    = 0x32
	MPI_MINLOC  = 0x38
	MPI_MAXLOC  = 0x39
	MPI_REPLACE = 0x3c
	MPI_NO_OP   = 0x3d
)

var opNames = map[handle]string{
	MPI_OP_NULL: "MPI_OP_NULL",
	MPI_SUM:     "MPI_SUM",
	MPI_MIN:     "MPI_MIN",
	MPI_MAX:     "MPI_MAX",
	MPI_PROD:    "MPI_PROD",
	MPI_BAND:    "MPI_BAND",
	MPI_BOR:     "MPI_BOR",
	MPI_BXOR:    "MPI_BXOR",
	MPI_LAND:    "MPI_LAND",
	MPI_LOR:     "MPI_LOR",
	MPI_LXOR:    "MPI_LXOR",
	MPI_MINLOC:  "MPI_MINLOC",
	MPI_MAXLOC:  "MPI_MAXLOC",
	MPI_REPLACE: "MPI_REPLACE",
	MPI_NO_OP:   "MPI_NO_OP",
}

const (
	MPI_COMM_NULL  = 0x100
	MPI_COMM_WORLD = 0x101
	MPI_COMM_SELF  = 0x102
)

const (
	MPI_GROUP_NULL  = 0x108
	MPI_GROUP_EMPTY = 0x109
)

const (
	MPI_WIN_NULL = 0x110
)

const (
	MPI_FILE_NULL = 0x118
)

const (
	MPI_SESSION_NULL = 0x120
)

const (
	MPI_MESSAGE_NULL    = 0x128
	MPI_MESSAGE_NO_PROC = 0x129
)

const (
	MPI_INFO_NULL = 0x130
	MPI_INFO_ENV  = 0x131
)

const (
	MPI_ERRHANDLER_NULL  = 0x140
	MPI_ERRORS_ARE_FATAL = 0x141
	MPI_ERRORS_ABORT     = 0x142
	MPI_ERRORS_RETURN    = 0x143
)

const (
	MPI_REQUEST_NULL = 0x180
)

const (
	MPI_DATATYPE_NULL           = 0x200
	MPI_AINT                    = 0x201
	MPI_COUNT                   = 0x202
	MPI_OFFSET                  = 0x203
	MPI_PACKED                  = 0x207
	MPI_SHORT                   = 0x208
	MPI_INT                     = 0x209
	MPI_LONG                    = 0x20a
	MPI_LONG_LONG_INT           = 0x20b
	MPI_LONG_LONG               = 0x20b
	MPI_UNSIGNED_SHORT          = 0x20c
	MPI_UNSIGNED                = 0x20d
	MPI_UNSIGNED_LONG           = 0x20e
	MPI_UNSIGNED_LONG_LONG      = 0x20f
	MPI_FLOAT                   = 0x210
	MPI_C_COMPLEX               = 0x212
	MPI_C_FLOAT_COMPLEX         = 0x212
	MPI_CXX_FLOAT_COMPLEX       = 0x213
	MPI_DOUBLE                  = 0x214
	MPI_C_DOUBLE_COMPLEX        = 0x216
	MPI_CXX_DOUBLE_COMPLEX      = 0x217
	MPI_LOGICAL                 = 0x218
	MPI_INTEGER                 = 0x219
	MPI_REAL                    = 0x21a
	MPI_COMPLEX                 = 0x21b
	MPI_DOUBLE_PRECISION        = 0x21c
	MPI_DOUBLE_COMPLEX          = 0x21d
	MPI_CHARACTER               = 0x21e
	MPI_LONG_DOUBLE             = 0x220
	MPI_C_LONG_DOUBLE_COMPLEX   = 0x224
	MPI_CXX_LONG_DOUBLE_COMPLEX = 0x225
	MPI_FLOAT_INT               = 0x228
	MPI_DOUBLE_INT              = 0x229
	MPI_LONG_INT                = 0x22a
	MPI_2INT                    = 0x22b
	MPI_SHORT_INT               = 0x22c
	MPI_LONG_DOUBLE_INT         = 0x22d
	MPI_2REAL                   = 0x230
	MPI_2DOUBLE_PRECISION       = 0x231
	MPI_2INTEGER                = 0x232
	MPI_C_BOOL                  = 0x238
	MPI_CXX_BOOL                = 0x239
	MPI_WCHAR                   = 0x23c
	MPI_INT8_T                  = 0x240
	MPI_UINT8_T                 = 0x241
	MPI_CHAR                    = 0x243
	MPI_SIGNED_CHAR             = 0x244
	MPI_UNSIGNED_CHAR           = 0x245
	MPI_BYTE                    = 0x247
	MPI_INT16_T                 = 0x248
	MPI_UINT16_T                = 0x249
	MPI_INT32_T                 = 0x250
	MPI_UINT32_T                = 0x251
	MPI_INT64_T                 = 0x258
	MPI_UINT64_T                = 0x259
	MPI_LOGICAL1                = 0x2c0
	MPI_INTEGER1                = 0x2c1
	MPI_LOGICAL2                = 0x2c8
	MPI_INTEGER2                = 0x2c9
	MPI_REAL2                   = 0x2ca
	MPI_LOGICAL4                = 0x2d0
	MPI_INTEGER4                = 0x2d1
	MPI_REAL4                   = 0x2d2
	MPI_COMPLEX4                = 0x2d3
	MPI_LOGICAL8                = 0x2d8
	MPI_INTEGER8                = 0x2d9
	MPI_REAL8                   = 0x2da
	MPI_COMPLEX8                = 0x2db
	MPI_LOGICAL16               = 0x2e0
	MPI_INTEGER16               = 0x2e1
	MPI_REAL16                  = 0x2e2
	MPI_COMPLEX16               = 0x2e3
	MPI_COMPLEX32               = 0x2eb
)

var datatypeNames = map[handle]string{
	MPI_DATATYPE_NULL:           "MPI_DATATYPE_NULL",
	MPI_AINT:                    "MPI_AINT",
	MPI_COUNT:                   "MPI_COUNT",
	MPI_OFFSET:                  "MPI_OFFSET",
	MPI_PACKED:                  "MPI_PACKED",
	MPI_SHORT:                   "MPI_SHORT",
	MPI_INT:                     "MPI_INT",
	MPI_LONG:                    "MPI_LONG",
	MPI_LONG_LONG_INT:           "MPI_LONG_LONG_INT",
	MPI_UNSIGNED_SHORT:          "MPI_UNSIGNED_SHORT",
	MPI_UNSIGNED:                "MPI_UNSIGNED",
	MPI_UNSIGNED_LONG:           "MPI_UNSIGNED_LONG",
	MPI_UNSIGNED_LONG_LONG:      "MPI_UNSIGNED_LONG_LONG",
	MPI_FLOAT:                   "MPI_FLOAT",
	MPI_C_COMPLEX:               "MPI_C_COMPLEX",
	MPI_CXX_FLOAT_COMPLEX:       "MPI_CXX_FLOAT_COMPLEX",
	MPI_DOUBLE:                  "MPI_DOUBLE",
	MPI_C_DOUBLE_COMPLEX:        "MPI_C_DOUBLE_COMPLEX",
	MPI_CXX_DOUBLE_COMPLEX:      "MPI_CXX_DOUBLE_COMPLEX",
	MPI_LOGICAL:                 "MPI_LOGICAL",
	MPI_INTEGER:                 "MPI_INTEGER",
	MPI_REAL:                    "MPI_REAL",
	MPI_COMPLEX:                 "MPI_COMPLEX",
	MPI_DOUBLE_PRECISION:        "MPI_DOUBLE_PRECISION",
	MPI_DOUBLE_COMPLEX:          "MPI_DOUBLE_COMPLEX",
	MPI_CHARACTER:               "MPI_CHARACTER",
	MPI_LONG_DOUBLE:             "MPI_LONG_DOUBLE",
	MPI_C_LONG_DOUBLE_COMPLEX:   "MPI_C_LONG_DOUBLE_COMPLEX",
	MPI_CXX_LONG_DOUBLE_COMPLEX: "MPI_CXX_LONG_DOUBLE_COMPLEX",
	MPI_FLOAT_INT:               "MPI_FLOAT_INT",
	MPI_DOUBLE_INT:              "MPI_DOUBLE_INT",
	MPI_LONG_INT:                "MPI_LONG_INT",
	MPI_2INT:                    "MPI_2INT",
	MPI_SHORT_INT:               "MPI_SHORT_INT",
	MPI_LONG_DOUBLE_INT:         "MPI_LONG_DOUBLE_INT",
	MPI_2REAL:                   "MPI_2REAL",
	MPI_2DOUBLE_PRECISION:       "MPI_2DOUBLE_PRECISION",
	MPI_2INTEGER:                "MPI_2INTEGER",
	MPI_C_BOOL:                  "MPI_C_BOOL",
	MPI_CXX_BOOL:                "MPI_CXX_BOOL",
	MPI_WCHAR:                   "MPI_WCHAR",
	MPI_INT8_T:                  "MPI_INT8_T",
	MPI_UINT8_T:                 "MPI_UINT8_T",
	MPI_CHAR:                    "MPI_CHAR",
	MPI_SIGNED_CHAR:             "MPI_SIGNED_CHAR",
	MPI_UNSIGNED_CHAR:           "MPI_UNSIGNED_CHAR",
	MPI_BYTE:                    "MPI_BYTE",
	MPI_INT16_T:                 "MPI_INT16_T",
	MPI_UINT16_T:                "MPI_UINT16_T",
	MPI_INT32_T:                 "MPI_INT32_T",
	MPI_UINT32_T:                "MPI_UINT32_T",
	MPI_INT64_T:                 "MPI_INT64_T",
	MPI_UINT64_T:                "MPI_UINT64_T",
	MPI_LOGICAL1:                "MPI_LOGICAL1",
	MPI_INTEGER1:                "MPI_INTEGER1",
	MPI_LOGICAL2:                "MPI_LOGICAL2",
	MPI_INTEGER2:                "MPI_INTEGER2",
	MPI_REAL2:                   "MPI_REAL2",
	MPI_LOGICAL4:                "MPI_LOGICAL4",
	MPI_INTEGER4:                "MPI_INTEGER4",
	MPI_REAL4:                   "MPI_REAL4",
	MPI_COMPLEX4:                "MPI_COMPLEX4",
	MPI_LOGICAL8:                "MPI_LOGICAL8",
	MPI_INTEGER8:                "MPI_INTEGER8",
	MPI_REAL8:                   "MPI_REAL8",
	MPI_COMPLEX8:                "MPI_COMPLEX8",
	MPI_LOGICAL16:               "MPI_LOGICAL16",
	MPI_INTEGER16:               "MPI_INTEGER16",
	MPI_REAL16:                  "MPI_REAL16",
	MPI_COMPLEX16:               "MPI_COMPLEX16",
	MPI_COMPLEX32:               "MPI_COMPLEX32",
}

const (
	MPI_BOTTOM           = 0
	MPI_IN_PLACE         = 1
	MPI_BUFFER_AUTOMATIC = 2
)

const (
	MPI_ARGV_NULL = 0
)

const (
	MPI_ARGVS_NULL = 0
)

const (
	MPI_ERRCODES_IGNORE = 0
	MPI_UNWEIGHTED      = 10
	MPI_WEIGHTS_EMPTY   = 11
)

const (
	MPI_STATUS_IGNORE   = 0
	MPI_STATUSES_IGNORE = 0
)

const (
	MPI_DISPLACEMENT_CURRENT = -1
)

const (
	MPI_NULL_COPY_FN = 0
	MPI_DUP_FN       = 1
)

const (
	MPI_NULL_DELETE_FN = 0
)

const (
	MPI_COMM_NULL_COPY_FN = 0
	MPI_COMM_DUP_FN       = 1
)

const (
	MPI_COMM_NULL_DELETE_FN = 0
)

const (
	MPI_TYPE_NULL_COPY_FN = 0
	MPI_TYPE_DUP_FN       = 1
)

const (
	MPI_TYPE_NULL_DELETE_FN = 0
)

const (
	MPI_WIN_NULL_COPY_FN = 0
	MPI_WIN_DUP_FN       = 1
)

const (
	MPI_WIN_NULL_DELETE_FN = 0
)

const (
	MPI_CONVERSION_FN_NULL = 0
)

const (
	MPI_CONVERSION_FN_NULL_C = 0
)

const (
	MPI_T_ENUM_NULL = 0
)

const (
	MPI_T_CVAR_HANDLE_NULL = 0
)

const (
	MPI_T_PVAR_SESSION_NULL = 0
)

const (
	MPI_T_PVAR_HANDLE_NULL = 0
	MPI_T_PVAR_ALL_HANDLES = 1
)

var errorClasses = map[int]errorClass{
	MPI_SUCCESS:                   {"MPI_SUCCESS", "no error"},
	MPI_ERR_BUFFER:                {"MPI_ERR_BUFFER", "invalid buffer"},
	MPI_ERR_COUNT:                 {"MPI_ERR_COUNT", "invalid count"},
	MPI_ERR_TYPE:                  {"MPI_ERR_TYPE", "invalid datatype"},
	MPI_ERR_TAG:                   {"MPI_ERR_TAG", "invalid tag"},
	MPI_ERR_COMM:                  {"MPI_ERR_COMM", "invalid communicator"},
	MPI_ERR_RANK:                  {"MPI_ERR_RANK", "invalid rank"},
	MPI_ERR_REQUEST:               {"MPI_ERR_REQUEST", "invalid request"},
	MPI_ERR_ROOT:                  {"MPI_ERR_ROOT", "invalid root"},
	MPI_ERR_GROUP:                 {"MPI_ERR_GROUP", "invalid group"},
	MPI_ERR_OP:                    {"MPI_ERR_OP", "invalid operation"},
	MPI_ERR_TOPOLOGY:              {"MPI_ERR_TOPOLOGY", "invalid topology"},
	MPI_ERR_DIMS:                  {"MPI_ERR_DIMS", "invalid dimensions"},
	MPI_ERR_ARG:                   {"MPI_ERR_ARG", "invalid argument"},
	MPI_ERR_UNKNOWN:               {"MPI_ERR_UNKNOWN", "unknown error"},
	MPI_ERR_TRUNCATE:              {"MPI_ERR_TRUNCATE", "message truncated"},
	MPI_ERR_OTHER:                 {"MPI_ERR_OTHER", "error of no other class"},
	MPI_ERR_INTERN:                {"MPI_ERR_INTERN", "internal error"},
	MPI_ERR_PENDING:               {"MPI_ERR_PENDING", "request still pending"},
	MPI_ERR_IN_STATUS:             {"MPI_ERR_IN_STATUS", "the error is in a status"},
	MPI_ERR_ACCESS:                {"MPI_ERR_ACCESS", "permission denied"},
	MPI_ERR_AMODE:                 {"MPI_ERR_AMODE", "invalid file access mode"},
	MPI_ERR_ASSERT:                {"MPI_ERR_ASSERT", "invalid assertion"},
	MPI_ERR_BAD_FILE:              {"MPI_ERR_BAD_FILE", "invalid file name"},
	MPI_ERR_BASE:                  {"MPI_ERR_BASE", "invalid base address"},
	MPI_ERR_CONVERSION:            {"MPI_ERR_CONVERSION", "data conversion failed"},
	MPI_ERR_DISP:                  {"MPI_ERR_DISP", "invalid displacement"},
	MPI_ERR_DUP_DATAREP:           {"MPI_ERR_DUP_DATAREP", "data representation defined twice"},
	MPI_ERR_FILE_EXISTS:           {"MPI_ERR_FILE_EXISTS", "file exists"},
	MPI_ERR_FILE_IN_USE:           {"MPI_ERR_FILE_IN_USE", "file in use"},
	MPI_ERR_FILE:                  {"MPI_ERR_FILE", "invalid file"},
	MPI_ERR_INFO_KEY:              {"MPI_ERR_INFO_KEY", "invalid info key"},
	MPI_ERR_INFO_NOKEY:            {"MPI_ERR_INFO_NOKEY", "no such info key"},
	MPI_ERR_INFO_VALUE:            {"MPI_ERR_INFO_VALUE", "invalid info value"},
	MPI_ERR_INFO:                  {"MPI_ERR_INFO", "invalid info"},
	MPI_ERR_IO:                    {"MPI_ERR_IO", "input or output failed"},
	MPI_ERR_KEYVAL:                {"MPI_ERR_KEYVAL", "invalid attribute key"},
	MPI_ERR_LOCKTYPE:              {"MPI_ERR_LOCKTYPE", "invalid lock type"},
	MPI_ERR_NAME:                  {"MPI_ERR_NAME", "no such service name"},
	MPI_ERR_NO_MEM:                {"MPI_ERR_NO_MEM", "out of memory"},
	MPI_ERR_NOT_SAME:              {"MPI_ERR_NOT_SAME", "ranks disagree on a collective call"},
	MPI_ERR_NO_SPACE:              {"MPI_ERR_NO_SPACE", "out of space"},
	MPI_ERR_NO_SUCH_FILE:          {"MPI_ERR_NO_SUCH_FILE", "no such file"},
	MPI_ERR_PORT:                  {"MPI_ERR_PORT", "invalid port"},
	MPI_ERR_QUOTA:                 {"MPI_ERR_QUOTA", "quota exceeded"},
	MPI_ERR_READ_ONLY:             {"MPI_ERR_READ_ONLY", "read-only file"},
	MPI_ERR_RMA_ATTACH:            {"MPI_ERR_RMA_ATTACH", "memory cannot be attached"},
	MPI_ERR_RMA_CONFLICT:          {"MPI_ERR_RMA_CONFLICT", "conflicting accesses to a window"},
	MPI_ERR_RMA_RANGE:             {"MPI_ERR_RMA_RANGE", "access outside the window"},
	MPI_ERR_RMA_SHARED:            {"MPI_ERR_RMA_SHARED", "memory cannot be shared"},
	MPI_ERR_RMA_SYNC:              {"MPI_ERR_RMA_SYNC", "one-sided call at the wrong time"},
	MPI_ERR_SERVICE:               {"MPI_ERR_SERVICE", "invalid service"},
	MPI_ERR_SIZE:                  {"MPI_ERR_SIZE", "invalid size"},
	MPI_ERR_SPAWN:                 {"MPI_ERR_SPAWN", "processes could not be started"},
	MPI_ERR_UNSUPPORTED_DATAREP:   {"MPI_ERR_UNSUPPORTED_DATAREP", "unsupported data representation"},
	MPI_ERR_UNSUPPORTED_OPERATION: {"MPI_ERR_UNSUPPORTED_OPERATION", "unsupported operation"},
	MPI_ERR_WIN:                   {"MPI_ERR_WIN", "invalid window"},
	MPI_ERR_RMA_FLAVOR:            {"MPI_ERR_RMA_FLAVOR", "wrong kind of window"},
	MPI_ERR_PROC_ABORTED:          {"MPI_ERR_PROC_ABORTED", "a rank that is needed has gone"},
	MPI_ERR_VALUE_TOO_LARGE:       {"MPI_ERR_VALUE_TOO_LARGE", "value too large"},
	MPI_ERR_SESSION:               {"MPI_ERR_SESSION", "invalid session"},
	MPI_ERR_ERRHANDLER:            {"MPI_ERR_ERRHANDLER", "invalid error handler"},
	MPI_ERR_ABI:                   {"MPI_ERR_ABI", "ABI setting refused"},
}
