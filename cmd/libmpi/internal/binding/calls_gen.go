// Code generated from abi.txt by go generate. DO NOT EDIT.

package binding

import (
	"github.com/weftmpi/weft/internal/engine"
	"github.com/weftmpi/weft/mpi"
)

var functions = [...]function{
	{"MPI_Init", MPI_Init, nil, 0},
	{"MPI_Init_thread", MPI_Init_thread, nil, 0},
	{"MPI_Initialized", MPI_Initialized, nil, 0},
	{"MPI_Finalize", MPI_Finalize, nil, 0},
	{"MPI_Finalized", MPI_Finalized, nil, 0},
	{"MPI_Query_thread", MPI_Query_thread, nil, 0},
	{"MPI_Is_thread_main", MPI_Is_thread_main, nil, 0},
	{"MPI_Abort", MPI_Abort, commOwner, 0},
	{"MPI_Get_version", MPI_Get_version, nil, 0},
	{"MPI_Get_library_version", MPI_Get_library_version, nil, 0},
	{"MPI_Get_processor_name", MPI_Get_processor_name, nil, 0},
	{"MPI_Abi_get_version", MPI_Abi_get_version, nil, 0},
	{"MPI_Abi_get_info", MPI_Abi_get_info, nil, 0},
	{"MPI_Alloc_mem", MPI_Alloc_mem, nil, 0},
	{"MPI_Free_mem", MPI_Free_mem, nil, 0},
	{"MPI_Comm_get_parent", MPI_Comm_get_parent, nil, 0},
	{"MPI_Abi_get_fortran_info", MPI_Abi_get_fortran_info, nil, 0},
	{"MPI_Get_hw_resource_info", MPI_Get_hw_resource_info, nil, 0},
	{"MPI_Error_class", MPI_Error_class, nil, 0},
	{"MPI_Error_string", MPI_Error_string, nil, 0},
	{"MPI_Add_error_class", MPI_Add_error_class, nil, 0},
	{"MPI_Add_error_code", MPI_Add_error_code, nil, 0},
	{"MPI_Add_error_string", MPI_Add_error_string, nil, 0},
	{"MPI_Remove_error_code", MPI_Remove_error_code, nil, 0},
	{"MPI_Remove_error_string", MPI_Remove_error_string, nil, 0},
	{"MPI_Errhandler_free", MPI_Errhandler_free, nil, 0},
	{"MPI_Remove_error_class", MPI_Remove_error_class, nil, 0},
	{"MPI_Comm_create_errhandler", MPI_Comm_create_errhandler, nil, 0},
	{"MPI_Comm_set_errhandler", MPI_Comm_set_errhandler, commOwner, 0},
	{"MPI_Comm_get_errhandler", MPI_Comm_get_errhandler, commOwner, 0},
	{"MPI_Comm_call_errhandler", MPI_Comm_call_errhandler, commOwner, 0},
	{"MPI_Win_create_errhandler", MPI_Win_create_errhandler, nil, 0},
	{"MPI_Win_set_errhandler", MPI_Win_set_errhandler, windowOwner, 0},
	{"MPI_Win_get_errhandler", MPI_Win_get_errhandler, windowOwner, 0},
	{"MPI_Win_call_errhandler", MPI_Win_call_errhandler, windowOwner, 0},
	{"MPI_Info_create", MPI_Info_create, nil, 0},
	{"MPI_Info_free", MPI_Info_free, nil, 0},
	{"MPI_Info_create_env", MPI_Info_create_env, nil, 0},
	{"MPI_Info_dup", MPI_Info_dup, nil, 0},
	{"MPI_Info_set", MPI_Info_set, nil, 0},
	{"MPI_Info_delete", MPI_Info_delete, nil, 0},
	{"MPI_Info_get", MPI_Info_get, nil, 0},
	{"MPI_Info_get_string", MPI_Info_get_string, nil, 0},
	{"MPI_Info_get_valuelen", MPI_Info_get_valuelen, nil, 0},
	{"MPI_Info_get_nkeys", MPI_Info_get_nkeys, nil, 0},
	{"MPI_Info_get_nthkey", MPI_Info_get_nthkey, nil, 0},
	{"MPI_Comm_set_info", MPI_Comm_set_info, commOwner, 0},
	{"MPI_Win_set_info", MPI_Win_set_info, windowOwner, 0},
	{"MPI_Comm_get_info", MPI_Comm_get_info, commOwner, 0},
	{"MPI_Win_get_info", MPI_Win_get_info, windowOwner, 0},
	{"MPI_Comm_create_keyval", MPI_Comm_create_keyval, nil, 0},
	{"MPI_Comm_free_keyval", MPI_Comm_free_keyval, nil, 0},
	{"MPI_Comm_set_attr", MPI_Comm_set_attr, commOwner, 0},
	{"MPI_Comm_get_attr", MPI_Comm_get_attr, commOwner, 0},
	{"MPI_Comm_delete_attr", MPI_Comm_delete_attr, commOwner, 0},
	{"MPI_Comm_set_name", MPI_Comm_set_name, commOwner, 0},
	{"MPI_Comm_get_name", MPI_Comm_get_name, commOwner, 0},
	{"MPI_Win_create_keyval", MPI_Win_create_keyval, nil, 0},
	{"MPI_Win_free_keyval", MPI_Win_free_keyval, nil, 0},
	{"MPI_Win_set_attr", MPI_Win_set_attr, windowOwner, 0},
	{"MPI_Win_get_attr", MPI_Win_get_attr, windowOwner, 0},
	{"MPI_Win_delete_attr", MPI_Win_delete_attr, windowOwner, 0},
	{"MPI_Win_set_name", MPI_Win_set_name, windowOwner, 0},
	{"MPI_Win_get_name", MPI_Win_get_name, windowOwner, 0},
	{"MPI_Type_create_keyval", MPI_Type_create_keyval, nil, 0},
	{"MPI_Type_free_keyval", MPI_Type_free_keyval, nil, 0},
	{"MPI_Type_set_attr", MPI_Type_set_attr, nil, 0},
	{"MPI_Type_get_attr", MPI_Type_get_attr, nil, 0},
	{"MPI_Type_delete_attr", MPI_Type_delete_attr, nil, 0},
	{"MPI_Type_set_name", MPI_Type_set_name, nil, 0},
	{"MPI_Type_get_name", MPI_Type_get_name, nil, 0},
	{"MPI_Keyval_create", MPI_Keyval_create, nil, 0},
	{"MPI_Keyval_free", MPI_Keyval_free, nil, 0},
	{"MPI_Attr_put", MPI_Attr_put, commOwner, 0},
	{"MPI_Attr_get", MPI_Attr_get, commOwner, 0},
	{"MPI_Attr_delete", MPI_Attr_delete, commOwner, 0},
	{"MPI_Send", MPI_Send, commOwner, 5},
	{"MPI_Send_c", MPI_Send_c, commOwner, 5},
	{"MPI_Isend", MPI_Isend, commOwner, 5},
	{"MPI_Isend_c", MPI_Isend_c, commOwner, 5},
	{"MPI_Send_init", MPI_Send_init, commOwner, 5},
	{"MPI_Send_init_c", MPI_Send_init_c, commOwner, 5},
	{"MPI_Ssend", MPI_Ssend, commOwner, 5},
	{"MPI_Ssend_c", MPI_Ssend_c, commOwner, 5},
	{"MPI_Issend", MPI_Issend, commOwner, 5},
	{"MPI_Issend_c", MPI_Issend_c, commOwner, 5},
	{"MPI_Ssend_init", MPI_Ssend_init, commOwner, 5},
	{"MPI_Ssend_init_c", MPI_Ssend_init_c, commOwner, 5},
	{"MPI_Bsend", MPI_Bsend, commOwner, 5},
	{"MPI_Bsend_c", MPI_Bsend_c, commOwner, 5},
	{"MPI_Ibsend", MPI_Ibsend, commOwner, 5},
	{"MPI_Ibsend_c", MPI_Ibsend_c, commOwner, 5},
	{"MPI_Bsend_init", MPI_Bsend_init, commOwner, 5},
	{"MPI_Bsend_init_c", MPI_Bsend_init_c, commOwner, 5},
	{"MPI_Rsend", MPI_Rsend, commOwner, 5},
	{"MPI_Rsend_c", MPI_Rsend_c, commOwner, 5},
	{"MPI_Irsend", MPI_Irsend, commOwner, 5},
	{"MPI_Irsend_c", MPI_Irsend_c, commOwner, 5},
	{"MPI_Rsend_init", MPI_Rsend_init, commOwner, 5},
	{"MPI_Rsend_init_c", MPI_Rsend_init_c, commOwner, 5},
	{"MPI_Recv", MPI_Recv, commOwner, 5},
	{"MPI_Recv_c", MPI_Recv_c, commOwner, 5},
	{"MPI_Irecv", MPI_Irecv, commOwner, 5},
	{"MPI_Irecv_c", MPI_Irecv_c, commOwner, 5},
	{"MPI_Recv_init", MPI_Recv_init, commOwner, 5},
	{"MPI_Recv_init_c", MPI_Recv_init_c, commOwner, 5},
	{"MPI_Sendrecv", MPI_Sendrecv, commOwner, 10},
	{"MPI_Sendrecv_c", MPI_Sendrecv_c, commOwner, 10},
	{"MPI_Sendrecv_replace", MPI_Sendrecv_replace, commOwner, 7},
	{"MPI_Sendrecv_replace_c", MPI_Sendrecv_replace_c, commOwner, 7},
	{"MPI_Isendrecv", MPI_Isendrecv, commOwner, 10},
	{"MPI_Isendrecv_c", MPI_Isendrecv_c, commOwner, 10},
	{"MPI_Isendrecv_replace", MPI_Isendrecv_replace, commOwner, 7},
	{"MPI_Isendrecv_replace_c", MPI_Isendrecv_replace_c, commOwner, 7},
	{"MPI_Probe", MPI_Probe, commOwner, 2},
	{"MPI_Iprobe", MPI_Iprobe, commOwner, 2},
	{"MPI_Mprobe", MPI_Mprobe, commOwner, 2},
	{"MPI_Improbe", MPI_Improbe, commOwner, 2},
	{"MPI_Mrecv", MPI_Mrecv, nil, 0},
	{"MPI_Mrecv_c", MPI_Mrecv_c, nil, 0},
	{"MPI_Imrecv", MPI_Imrecv, nil, 0},
	{"MPI_Imrecv_c", MPI_Imrecv_c, nil, 0},
	{"MPI_Buffer_attach", MPI_Buffer_attach, nil, 0},
	{"MPI_Buffer_attach_c", MPI_Buffer_attach_c, nil, 0},
	{"MPI_Comm_attach_buffer", MPI_Comm_attach_buffer, commOwner, 0},
	{"MPI_Comm_attach_buffer_c", MPI_Comm_attach_buffer_c, commOwner, 0},
	{"MPI_Buffer_detach", MPI_Buffer_detach, nil, 0},
	{"MPI_Buffer_detach_c", MPI_Buffer_detach_c, nil, 0},
	{"MPI_Comm_detach_buffer", MPI_Comm_detach_buffer, commOwner, 0},
	{"MPI_Comm_detach_buffer_c", MPI_Comm_detach_buffer_c, commOwner, 0},
	{"MPI_Buffer_flush", MPI_Buffer_flush, nil, 0},
	{"MPI_Comm_flush_buffer", MPI_Comm_flush_buffer, commOwner, 0},
	{"MPI_Buffer_iflush", MPI_Buffer_iflush, nil, 0},
	{"MPI_Comm_iflush_buffer", MPI_Comm_iflush_buffer, commOwner, 0},
	{"MPI_Wait", MPI_Wait, nil, 0},
	{"MPI_Waitall", MPI_Waitall, nil, 0},
	{"MPI_Waitany", MPI_Waitany, nil, 0},
	{"MPI_Waitsome", MPI_Waitsome, nil, 0},
	{"MPI_Test", MPI_Test, nil, 0},
	{"MPI_Testall", MPI_Testall, nil, 0},
	{"MPI_Testany", MPI_Testany, nil, 0},
	{"MPI_Testsome", MPI_Testsome, nil, 0},
	{"MPI_Request_get_status", MPI_Request_get_status, nil, 0},
	{"MPI_Request_get_status_all", MPI_Request_get_status_all, nil, 0},
	{"MPI_Request_get_status_any", MPI_Request_get_status_any, nil, 0},
	{"MPI_Request_get_status_some", MPI_Request_get_status_some, nil, 0},
	{"MPI_Start", MPI_Start, nil, 0},
	{"MPI_Startall", MPI_Startall, nil, 0},
	{"MPI_Cancel", MPI_Cancel, nil, 0},
	{"MPI_Request_free", MPI_Request_free, nil, 0},
	{"MPI_Get_count", MPI_Get_count, nil, 0},
	{"MPI_Get_count_c", MPI_Get_count_c, nil, 0},
	{"MPI_Get_elements", MPI_Get_elements, nil, 0},
	{"MPI_Get_elements_c", MPI_Get_elements_c, nil, 0},
	{"MPI_Get_elements_x", MPI_Get_elements_x, nil, 0},
	{"MPI_Test_cancelled", MPI_Test_cancelled, nil, 0},
	{"MPI_Status_set_elements", MPI_Status_set_elements, nil, 0},
	{"MPI_Status_set_elements_c", MPI_Status_set_elements_c, nil, 0},
	{"MPI_Status_set_elements_x", MPI_Status_set_elements_x, nil, 0},
	{"MPI_Status_set_cancelled", MPI_Status_set_cancelled, nil, 0},
	{"MPI_Status_get_source", MPI_Status_get_source, nil, 0},
	{"MPI_Status_set_source", MPI_Status_set_source, nil, 0},
	{"MPI_Status_get_tag", MPI_Status_get_tag, nil, 0},
	{"MPI_Status_set_tag", MPI_Status_set_tag, nil, 0},
	{"MPI_Status_get_error", MPI_Status_get_error, nil, 0},
	{"MPI_Status_set_error", MPI_Status_set_error, nil, 0},
	{"MPI_Barrier", MPI_Barrier, commOwner, 0},
	{"MPI_Ibarrier", MPI_Ibarrier, commOwner, 0},
	{"MPI_Barrier_init", MPI_Barrier_init, commOwner, 0},
	{"MPI_Bcast", MPI_Bcast, commOwner, 4},
	{"MPI_Bcast_c", MPI_Bcast_c, commOwner, 4},
	{"MPI_Ibcast", MPI_Ibcast, commOwner, 4},
	{"MPI_Ibcast_c", MPI_Ibcast_c, commOwner, 4},
	{"MPI_Bcast_init", MPI_Bcast_init, commOwner, 4},
	{"MPI_Bcast_init_c", MPI_Bcast_init_c, commOwner, 4},
	{"MPI_Gather", MPI_Gather, commOwner, 7},
	{"MPI_Gather_c", MPI_Gather_c, commOwner, 7},
	{"MPI_Igather", MPI_Igather, commOwner, 7},
	{"MPI_Igather_c", MPI_Igather_c, commOwner, 7},
	{"MPI_Gather_init", MPI_Gather_init, commOwner, 7},
	{"MPI_Gather_init_c", MPI_Gather_init_c, commOwner, 7},
	{"MPI_Gatherv", MPI_Gatherv, commOwner, 8},
	{"MPI_Gatherv_c", MPI_Gatherv_c, commOwner, 8},
	{"MPI_Igatherv", MPI_Igatherv, commOwner, 8},
	{"MPI_Igatherv_c", MPI_Igatherv_c, commOwner, 8},
	{"MPI_Gatherv_init", MPI_Gatherv_init, commOwner, 8},
	{"MPI_Gatherv_init_c", MPI_Gatherv_init_c, commOwner, 8},
	{"MPI_Scatter", MPI_Scatter, commOwner, 7},
	{"MPI_Scatter_c", MPI_Scatter_c, commOwner, 7},
	{"MPI_Iscatter", MPI_Iscatter, commOwner, 7},
	{"MPI_Iscatter_c", MPI_Iscatter_c, commOwner, 7},
	{"MPI_Scatter_init", MPI_Scatter_init, commOwner, 7},
	{"MPI_Scatter_init_c", MPI_Scatter_init_c, commOwner, 7},
	{"MPI_Scatterv", MPI_Scatterv, commOwner, 8},
	{"MPI_Scatterv_c", MPI_Scatterv_c, commOwner, 8},
	{"MPI_Iscatterv", MPI_Iscatterv, commOwner, 8},
	{"MPI_Iscatterv_c", MPI_Iscatterv_c, commOwner, 8},
	{"MPI_Scatterv_init", MPI_Scatterv_init, commOwner, 8},
	{"MPI_Scatterv_init_c", MPI_Scatterv_init_c, commOwner, 8},
	{"MPI_Allgather", MPI_Allgather, commOwner, 6},
	{"MPI_Allgather_c", MPI_Allgather_c, commOwner, 6},
	{"MPI_Iallgather", MPI_Iallgather, commOwner, 6},
	{"MPI_Iallgather_c", MPI_Iallgather_c, commOwner, 6},
	{"MPI_Allgather_init", MPI_Allgather_init, commOwner, 6},
	{"MPI_Allgather_init_c", MPI_Allgather_init_c, commOwner, 6},
	{"MPI_Allgatherv", MPI_Allgatherv, commOwner, 7},
	{"MPI_Allgatherv_c", MPI_Allgatherv_c, commOwner, 7},
	{"MPI_Iallgatherv", MPI_Iallgatherv, commOwner, 7},
	{"MPI_Iallgatherv_c", MPI_Iallgatherv_c, commOwner, 7},
	{"MPI_Allgatherv_init", MPI_Allgatherv_init, commOwner, 7},
	{"MPI_Allgatherv_init_c", MPI_Allgatherv_init_c, commOwner, 7},
	{"MPI_Alltoall", MPI_Alltoall, commOwner, 6},
	{"MPI_Alltoall_c", MPI_Alltoall_c, commOwner, 6},
	{"MPI_Ialltoall", MPI_Ialltoall, commOwner, 6},
	{"MPI_Ialltoall_c", MPI_Ialltoall_c, commOwner, 6},
	{"MPI_Alltoall_init", MPI_Alltoall_init, commOwner, 6},
	{"MPI_Alltoall_init_c", MPI_Alltoall_init_c, commOwner, 6},
	{"MPI_Alltoallv", MPI_Alltoallv, commOwner, 8},
	{"MPI_Alltoallv_c", MPI_Alltoallv_c, commOwner, 8},
	{"MPI_Ialltoallv", MPI_Ialltoallv, commOwner, 8},
	{"MPI_Ialltoallv_c", MPI_Ialltoallv_c, commOwner, 8},
	{"MPI_Alltoallv_init", MPI_Alltoallv_init, commOwner, 8},
	{"MPI_Alltoallv_init_c", MPI_Alltoallv_init_c, commOwner, 8},
	{"MPI_Alltoallw", MPI_Alltoallw, commOwner, 8},
	{"MPI_Alltoallw_c", MPI_Alltoallw_c, commOwner, 8},
	{"MPI_Ialltoallw", MPI_Ialltoallw, commOwner, 8},
	{"MPI_Ialltoallw_c", MPI_Ialltoallw_c, commOwner, 8},
	{"MPI_Alltoallw_init", MPI_Alltoallw_init, commOwner, 8},
	{"MPI_Alltoallw_init_c", MPI_Alltoallw_init_c, commOwner, 8},
	{"MPI_Reduce", MPI_Reduce, commOwner, 6},
	{"MPI_Reduce_c", MPI_Reduce_c, commOwner, 6},
	{"MPI_Ireduce", MPI_Ireduce, commOwner, 6},
	{"MPI_Ireduce_c", MPI_Ireduce_c, commOwner, 6},
	{"MPI_Reduce_init", MPI_Reduce_init, commOwner, 6},
	{"MPI_Reduce_init_c", MPI_Reduce_init_c, commOwner, 6},
	{"MPI_Allreduce", MPI_Allreduce, commOwner, 5},
	{"MPI_Allreduce_c", MPI_Allreduce_c, commOwner, 5},
	{"MPI_Iallreduce", MPI_Iallreduce, commOwner, 5},
	{"MPI_Iallreduce_c", MPI_Iallreduce_c, commOwner, 5},
	{"MPI_Allreduce_init", MPI_Allreduce_init, commOwner, 5},
	{"MPI_Allreduce_init_c", MPI_Allreduce_init_c, commOwner, 5},
	{"MPI_Scan", MPI_Scan, commOwner, 5},
	{"MPI_Scan_c", MPI_Scan_c, commOwner, 5},
	{"MPI_Iscan", MPI_Iscan, commOwner, 5},
	{"MPI_Iscan_c", MPI_Iscan_c, commOwner, 5},
	{"MPI_Scan_init", MPI_Scan_init, commOwner, 5},
	{"MPI_Scan_init_c", MPI_Scan_init_c, commOwner, 5},
	{"MPI_Exscan", MPI_Exscan, commOwner, 5},
	{"MPI_Exscan_c", MPI_Exscan_c, commOwner, 5},
	{"MPI_Iexscan", MPI_Iexscan, commOwner, 5},
	{"MPI_Iexscan_c", MPI_Iexscan_c, commOwner, 5},
	{"MPI_Exscan_init", MPI_Exscan_init, commOwner, 5},
	{"MPI_Exscan_init_c", MPI_Exscan_init_c, commOwner, 5},
	{"MPI_Reduce_scatter", MPI_Reduce_scatter, commOwner, 5},
	{"MPI_Reduce_scatter_c", MPI_Reduce_scatter_c, commOwner, 5},
	{"MPI_Ireduce_scatter", MPI_Ireduce_scatter, commOwner, 5},
	{"MPI_Ireduce_scatter_c", MPI_Ireduce_scatter_c, commOwner, 5},
	{"MPI_Reduce_scatter_init", MPI_Reduce_scatter_init, commOwner, 5},
	{"MPI_Reduce_scatter_init_c", MPI_Reduce_scatter_init_c, commOwner, 5},
	{"MPI_Reduce_scatter_block", MPI_Reduce_scatter_block, commOwner, 5},
	{"MPI_Reduce_scatter_block_c", MPI_Reduce_scatter_block_c, commOwner, 5},
	{"MPI_Ireduce_scatter_block", MPI_Ireduce_scatter_block, commOwner, 5},
	{"MPI_Ireduce_scatter_block_c", MPI_Ireduce_scatter_block_c, commOwner, 5},
	{"MPI_Reduce_scatter_block_init", MPI_Reduce_scatter_block_init, commOwner, 5},
	{"MPI_Reduce_scatter_block_init_c", MPI_Reduce_scatter_block_init_c, commOwner, 5},
	{"MPI_Reduce_local", MPI_Reduce_local, nil, 0},
	{"MPI_Reduce_local_c", MPI_Reduce_local_c, nil, 0},
	{"MPI_Op_create", MPI_Op_create, nil, 0},
	{"MPI_Op_create_c", MPI_Op_create_c, nil, 0},
	{"MPI_Op_free", MPI_Op_free, nil, 0},
	{"MPI_Op_commutative", MPI_Op_commutative, nil, 0},
	{"MPI_Type_contiguous", MPI_Type_contiguous, nil, 0},
	{"MPI_Type_contiguous_c", MPI_Type_contiguous_c, nil, 0},
	{"MPI_Type_vector", MPI_Type_vector, nil, 0},
	{"MPI_Type_vector_c", MPI_Type_vector_c, nil, 0},
	{"MPI_Type_create_hvector", MPI_Type_create_hvector, nil, 0},
	{"MPI_Type_create_hvector_c", MPI_Type_create_hvector_c, nil, 0},
	{"MPI_Type_indexed", MPI_Type_indexed, nil, 0},
	{"MPI_Type_indexed_c", MPI_Type_indexed_c, nil, 0},
	{"MPI_Type_create_hindexed", MPI_Type_create_hindexed, nil, 0},
	{"MPI_Type_create_hindexed_c", MPI_Type_create_hindexed_c, nil, 0},
	{"MPI_Type_create_indexed_block", MPI_Type_create_indexed_block, nil, 0},
	{"MPI_Type_create_indexed_block_c", MPI_Type_create_indexed_block_c, nil, 0},
	{"MPI_Type_create_hindexed_block", MPI_Type_create_hindexed_block, nil, 0},
	{"MPI_Type_create_hindexed_block_c", MPI_Type_create_hindexed_block_c, nil, 0},
	{"MPI_Type_create_struct", MPI_Type_create_struct, nil, 0},
	{"MPI_Type_create_struct_c", MPI_Type_create_struct_c, nil, 0},
	{"MPI_Type_create_subarray", MPI_Type_create_subarray, nil, 0},
	{"MPI_Type_create_subarray_c", MPI_Type_create_subarray_c, nil, 0},
	{"MPI_Type_create_darray", MPI_Type_create_darray, nil, 0},
	{"MPI_Type_create_darray_c", MPI_Type_create_darray_c, nil, 0},
	{"MPI_Type_create_resized", MPI_Type_create_resized, nil, 0},
	{"MPI_Type_create_resized_c", MPI_Type_create_resized_c, nil, 0},
	{"MPI_Type_dup", MPI_Type_dup, nil, 0},
	{"MPI_Type_commit", MPI_Type_commit, nil, 0},
	{"MPI_Type_free", MPI_Type_free, nil, 0},
	{"MPI_Type_match_size", MPI_Type_match_size, nil, 0},
	{"MPI_Type_get_value_index", MPI_Type_get_value_index, nil, 0},
	{"MPI_Type_size", MPI_Type_size, nil, 0},
	{"MPI_Type_size_c", MPI_Type_size_c, nil, 0},
	{"MPI_Type_size_x", MPI_Type_size_x, nil, 0},
	{"MPI_Type_get_extent", MPI_Type_get_extent, nil, 0},
	{"MPI_Type_get_extent_c", MPI_Type_get_extent_c, nil, 0},
	{"MPI_Type_get_extent_x", MPI_Type_get_extent_x, nil, 0},
	{"MPI_Type_get_true_extent", MPI_Type_get_true_extent, nil, 0},
	{"MPI_Type_get_true_extent_c", MPI_Type_get_true_extent_c, nil, 0},
	{"MPI_Type_get_true_extent_x", MPI_Type_get_true_extent_x, nil, 0},
	{"MPI_Type_get_envelope", MPI_Type_get_envelope, nil, 0},
	{"MPI_Type_get_envelope_c", MPI_Type_get_envelope_c, nil, 0},
	{"MPI_Type_get_contents", MPI_Type_get_contents, nil, 0},
	{"MPI_Type_get_contents_c", MPI_Type_get_contents_c, nil, 0},
	{"MPI_Pack", MPI_Pack, commOwner, 6},
	{"MPI_Pack_c", MPI_Pack_c, commOwner, 6},
	{"MPI_Unpack", MPI_Unpack, commOwner, 6},
	{"MPI_Unpack_c", MPI_Unpack_c, commOwner, 6},
	{"MPI_Pack_size", MPI_Pack_size, commOwner, 2},
	{"MPI_Pack_size_c", MPI_Pack_size_c, commOwner, 2},
	{"MPI_Get_address", MPI_Get_address, nil, 0},
	{"MPI_Group_size", MPI_Group_size, nil, 0},
	{"MPI_Group_rank", MPI_Group_rank, nil, 0},
	{"MPI_Group_translate_ranks", MPI_Group_translate_ranks, nil, 0},
	{"MPI_Group_compare", MPI_Group_compare, nil, 0},
	{"MPI_Group_free", MPI_Group_free, nil, 0},
	{"MPI_Group_union", MPI_Group_union, nil, 0},
	{"MPI_Group_intersection", MPI_Group_intersection, nil, 0},
	{"MPI_Group_difference", MPI_Group_difference, nil, 0},
	{"MPI_Group_incl", MPI_Group_incl, nil, 0},
	{"MPI_Group_range_incl", MPI_Group_range_incl, nil, 0},
	{"MPI_Group_excl", MPI_Group_excl, nil, 0},
	{"MPI_Group_range_excl", MPI_Group_range_excl, nil, 0},
	{"MPI_Comm_rank", MPI_Comm_rank, commOwner, 0},
	{"MPI_Comm_size", MPI_Comm_size, commOwner, 0},
	{"MPI_Comm_group", MPI_Comm_group, commOwner, 0},
	{"MPI_Comm_compare", MPI_Comm_compare, commOwner, 0},
	{"MPI_Comm_test_inter", MPI_Comm_test_inter, commOwner, 0},
	{"MPI_Comm_split", MPI_Comm_split, commOwner, 0},
	{"MPI_Comm_split_type", MPI_Comm_split_type, commOwner, 0},
	{"MPI_Comm_create", MPI_Comm_create, commOwner, 0},
	{"MPI_Comm_create_group", MPI_Comm_create_group, commOwner, 0},
	{"MPI_Comm_free", MPI_Comm_free, nil, 0},
	{"MPI_Comm_dup", MPI_Comm_dup, commOwner, 0},
	{"MPI_Comm_dup_with_info", MPI_Comm_dup_with_info, commOwner, 0},
	{"MPI_Comm_idup", MPI_Comm_idup, commOwner, 0},
	{"MPI_Comm_idup_with_info", MPI_Comm_idup_with_info, commOwner, 0},
	{"MPI_Dims_create", MPI_Dims_create, nil, 0},
	{"MPI_Cart_create", MPI_Cart_create, commOwner, 0},
	{"MPI_Cart_map", MPI_Cart_map, commOwner, 0},
	{"MPI_Topo_test", MPI_Topo_test, commOwner, 0},
	{"MPI_Cartdim_get", MPI_Cartdim_get, commOwner, 0},
	{"MPI_Cart_get", MPI_Cart_get, commOwner, 0},
	{"MPI_Cart_coords", MPI_Cart_coords, commOwner, 0},
	{"MPI_Cart_rank", MPI_Cart_rank, commOwner, 0},
	{"MPI_Cart_shift", MPI_Cart_shift, commOwner, 0},
	{"MPI_Cart_sub", MPI_Cart_sub, commOwner, 0},
	{"MPI_Win_create", MPI_Win_create, commOwner, 4},
	{"MPI_Win_create_c", MPI_Win_create_c, commOwner, 4},
	{"MPI_Win_allocate", MPI_Win_allocate, commOwner, 3},
	{"MPI_Win_allocate_c", MPI_Win_allocate_c, commOwner, 3},
	{"MPI_Win_allocate_shared", MPI_Win_allocate_shared, commOwner, 3},
	{"MPI_Win_allocate_shared_c", MPI_Win_allocate_shared_c, commOwner, 3},
	{"MPI_Win_free", MPI_Win_free, nil, 0},
	{"MPI_Win_shared_query", MPI_Win_shared_query, windowOwner, 0},
	{"MPI_Win_shared_query_c", MPI_Win_shared_query_c, windowOwner, 0},
	{"MPI_Win_get_group", MPI_Win_get_group, windowOwner, 0},
	{"MPI_Win_fence", MPI_Win_fence, windowOwner, 1},
	{"MPI_Win_lock", MPI_Win_lock, windowOwner, 3},
	{"MPI_Win_unlock", MPI_Win_unlock, windowOwner, 1},
	{"MPI_Win_lock_all", MPI_Win_lock_all, windowOwner, 1},
	{"MPI_Win_unlock_all", MPI_Win_unlock_all, windowOwner, 0},
	{"MPI_Win_flush", MPI_Win_flush, windowOwner, 1},
	{"MPI_Win_flush_all", MPI_Win_flush_all, windowOwner, 0},
	{"MPI_Win_sync", MPI_Win_sync, windowOwner, 0},
	{"MPI_Win_flush_local", MPI_Win_flush_local, windowOwner, 1},
	{"MPI_Win_flush_local_all", MPI_Win_flush_local_all, windowOwner, 0},
	{"MPI_Put", MPI_Put, windowOwner, 7},
	{"MPI_Put_c", MPI_Put_c, windowOwner, 7},
	{"MPI_Rput", MPI_Rput, windowOwner, 7},
	{"MPI_Rput_c", MPI_Rput_c, windowOwner, 7},
	{"MPI_Get", MPI_Get, windowOwner, 7},
	{"MPI_Get_c", MPI_Get_c, windowOwner, 7},
	{"MPI_Rget", MPI_Rget, windowOwner, 7},
	{"MPI_Rget_c", MPI_Rget_c, windowOwner, 7},
	{"MPI_Accumulate", MPI_Accumulate, windowOwner, 8},
	{"MPI_Accumulate_c", MPI_Accumulate_c, windowOwner, 8},
	{"MPI_Raccumulate", MPI_Raccumulate, windowOwner, 8},
	{"MPI_Raccumulate_c", MPI_Raccumulate_c, windowOwner, 8},
	{"MPI_Get_accumulate", MPI_Get_accumulate, windowOwner, 11},
	{"MPI_Get_accumulate_c", MPI_Get_accumulate_c, windowOwner, 11},
	{"MPI_Rget_accumulate", MPI_Rget_accumulate, windowOwner, 11},
	{"MPI_Rget_accumulate_c", MPI_Rget_accumulate_c, windowOwner, 11},
	{"MPI_Fetch_and_op", MPI_Fetch_and_op, windowOwner, 6},
	{"MPI_Compare_and_swap", MPI_Compare_and_swap, windowOwner, 6},
	{"MPI_Abi_get_fortran_booleans", unsupported, nil, 0},
	{"MPI_Abi_set_fortran_booleans", unsupported, nil, 0},
	{"MPI_Abi_set_fortran_info", unsupported, nil, 0},
	{"MPI_Type_create_f90_complex", unsupported, nil, 0},
	{"MPI_Type_create_f90_integer", unsupported, nil, 0},
	{"MPI_Type_create_f90_real", unsupported, nil, 0},
	{"MPI_Close_port", unsupported, nil, 0},
	{"MPI_Comm_accept", unsupported, commOwner, 3},
	{"MPI_Comm_connect", unsupported, commOwner, 3},
	{"MPI_Comm_disconnect", unsupported, nil, 0},
	{"MPI_Comm_join", unsupported, nil, 0},
	{"MPI_Comm_spawn", unsupported, commOwner, 5},
	{"MPI_Comm_spawn_multiple", unsupported, commOwner, 6},
	{"MPI_Lookup_name", unsupported, nil, 0},
	{"MPI_Open_port", unsupported, nil, 0},
	{"MPI_Publish_name", unsupported, nil, 0},
	{"MPI_Unpublish_name", unsupported, nil, 0},
	{"MPI_Comm_create_from_group", unsupported, nil, 0},
	{"MPI_Group_from_session_pset", unsupported, nil, 0},
	{"MPI_Intercomm_create_from_groups", unsupported, nil, 0},
	{"MPI_Session_attach_buffer", unsupported, nil, 0},
	{"MPI_Session_attach_buffer_c", unsupported, nil, 0},
	{"MPI_Session_call_errhandler", unsupported, nil, 0},
	{"MPI_Session_create_errhandler", unsupported, nil, 0},
	{"MPI_Session_detach_buffer", unsupported, nil, 0},
	{"MPI_Session_detach_buffer_c", unsupported, nil, 0},
	{"MPI_Session_finalize", unsupported, nil, 0},
	{"MPI_Session_flush_buffer", unsupported, nil, 0},
	{"MPI_Session_get_errhandler", unsupported, nil, 0},
	{"MPI_Session_get_info", unsupported, nil, 0},
	{"MPI_Session_get_nth_pset", unsupported, nil, 0},
	{"MPI_Session_get_num_psets", unsupported, nil, 0},
	{"MPI_Session_get_pset_info", unsupported, nil, 0},
	{"MPI_Session_iflush_buffer", unsupported, nil, 0},
	{"MPI_Session_init", unsupported, nil, 0},
	{"MPI_Session_set_errhandler", unsupported, nil, 0},
	{"MPI_Comm_remote_group", unsupported, commOwner, 0},
	{"MPI_Comm_remote_size", unsupported, commOwner, 0},
	{"MPI_Intercomm_create", unsupported, commOwner, 0},
	{"MPI_Intercomm_merge", unsupported, commOwner, 0},
	{"MPI_Dist_graph_create", unsupported, commOwner, 0},
	{"MPI_Dist_graph_create_adjacent", unsupported, commOwner, 0},
	{"MPI_Dist_graph_neighbors", unsupported, commOwner, 0},
	{"MPI_Dist_graph_neighbors_count", unsupported, commOwner, 0},
	{"MPI_Graph_create", unsupported, commOwner, 0},
	{"MPI_Graph_get", unsupported, commOwner, 0},
	{"MPI_Graph_map", unsupported, commOwner, 0},
	{"MPI_Graph_neighbors", unsupported, commOwner, 0},
	{"MPI_Graph_neighbors_count", unsupported, commOwner, 0},
	{"MPI_Graphdims_get", unsupported, commOwner, 0},
	{"MPI_Ineighbor_allgather", unsupported, commOwner, 6},
	{"MPI_Ineighbor_allgather_c", unsupported, commOwner, 6},
	{"MPI_Ineighbor_allgatherv", unsupported, commOwner, 7},
	{"MPI_Ineighbor_allgatherv_c", unsupported, commOwner, 7},
	{"MPI_Ineighbor_alltoall", unsupported, commOwner, 6},
	{"MPI_Ineighbor_alltoall_c", unsupported, commOwner, 6},
	{"MPI_Ineighbor_alltoallv", unsupported, commOwner, 8},
	{"MPI_Ineighbor_alltoallv_c", unsupported, commOwner, 8},
	{"MPI_Ineighbor_alltoallw", unsupported, commOwner, 8},
	{"MPI_Ineighbor_alltoallw_c", unsupported, commOwner, 8},
	{"MPI_Neighbor_allgather", unsupported, commOwner, 6},
	{"MPI_Neighbor_allgather_c", unsupported, commOwner, 6},
	{"MPI_Neighbor_allgather_init", unsupported, commOwner, 6},
	{"MPI_Neighbor_allgather_init_c", unsupported, commOwner, 6},
	{"MPI_Neighbor_allgatherv", unsupported, commOwner, 7},
	{"MPI_Neighbor_allgatherv_c", unsupported, commOwner, 7},
	{"MPI_Neighbor_allgatherv_init", unsupported, commOwner, 7},
	{"MPI_Neighbor_allgatherv_init_c", unsupported, commOwner, 7},
	{"MPI_Neighbor_alltoall", unsupported, commOwner, 6},
	{"MPI_Neighbor_alltoall_c", unsupported, commOwner, 6},
	{"MPI_Neighbor_alltoall_init", unsupported, commOwner, 6},
	{"MPI_Neighbor_alltoall_init_c", unsupported, commOwner, 6},
	{"MPI_Neighbor_alltoallv", unsupported, commOwner, 8},
	{"MPI_Neighbor_alltoallv_c", unsupported, commOwner, 8},
	{"MPI_Neighbor_alltoallv_init", unsupported, commOwner, 8},
	{"MPI_Neighbor_alltoallv_init_c", unsupported, commOwner, 8},
	{"MPI_Neighbor_alltoallw", unsupported, commOwner, 8},
	{"MPI_Neighbor_alltoallw_c", unsupported, commOwner, 8},
	{"MPI_Neighbor_alltoallw_init", unsupported, commOwner, 8},
	{"MPI_Neighbor_alltoallw_init_c", unsupported, commOwner, 8},
	{"MPI_File_call_errhandler", unsupported, nil, 0},
	{"MPI_File_close", unsupported, nil, 0},
	{"MPI_File_create_errhandler", unsupported, nil, 0},
	{"MPI_File_delete", unsupported, nil, 0},
	{"MPI_File_get_amode", unsupported, nil, 0},
	{"MPI_File_get_atomicity", unsupported, nil, 0},
	{"MPI_File_get_byte_offset", unsupported, nil, 0},
	{"MPI_File_get_errhandler", unsupported, nil, 0},
	{"MPI_File_get_group", unsupported, nil, 0},
	{"MPI_File_get_info", unsupported, nil, 0},
	{"MPI_File_get_position", unsupported, nil, 0},
	{"MPI_File_get_position_shared", unsupported, nil, 0},
	{"MPI_File_get_size", unsupported, nil, 0},
	{"MPI_File_get_type_extent", unsupported, nil, 0},
	{"MPI_File_get_type_extent_c", unsupported, nil, 0},
	{"MPI_File_get_view", unsupported, nil, 0},
	{"MPI_File_iread", unsupported, nil, 0},
	{"MPI_File_iread_c", unsupported, nil, 0},
	{"MPI_File_iread_all", unsupported, nil, 0},
	{"MPI_File_iread_all_c", unsupported, nil, 0},
	{"MPI_File_iread_at", unsupported, nil, 0},
	{"MPI_File_iread_at_c", unsupported, nil, 0},
	{"MPI_File_iread_at_all", unsupported, nil, 0},
	{"MPI_File_iread_at_all_c", unsupported, nil, 0},
	{"MPI_File_iread_shared", unsupported, nil, 0},
	{"MPI_File_iread_shared_c", unsupported, nil, 0},
	{"MPI_File_iwrite", unsupported, nil, 0},
	{"MPI_File_iwrite_c", unsupported, nil, 0},
	{"MPI_File_iwrite_all", unsupported, nil, 0},
	{"MPI_File_iwrite_all_c", unsupported, nil, 0},
	{"MPI_File_iwrite_at", unsupported, nil, 0},
	{"MPI_File_iwrite_at_c", unsupported, nil, 0},
	{"MPI_File_iwrite_at_all", unsupported, nil, 0},
	{"MPI_File_iwrite_at_all_c", unsupported, nil, 0},
	{"MPI_File_iwrite_shared", unsupported, nil, 0},
	{"MPI_File_iwrite_shared_c", unsupported, nil, 0},
	{"MPI_File_open", unsupported, commOwner, 0},
	{"MPI_File_preallocate", unsupported, nil, 0},
	{"MPI_File_read", unsupported, nil, 0},
	{"MPI_File_read_c", unsupported, nil, 0},
	{"MPI_File_read_all", unsupported, nil, 0},
	{"MPI_File_read_all_c", unsupported, nil, 0},
	{"MPI_File_read_all_begin", unsupported, nil, 0},
	{"MPI_File_read_all_begin_c", unsupported, nil, 0},
	{"MPI_File_read_all_end", unsupported, nil, 0},
	{"MPI_File_read_at", unsupported, nil, 0},
	{"MPI_File_read_at_c", unsupported, nil, 0},
	{"MPI_File_read_at_all", unsupported, nil, 0},
	{"MPI_File_read_at_all_c", unsupported, nil, 0},
	{"MPI_File_read_at_all_begin", unsupported, nil, 0},
	{"MPI_File_read_at_all_begin_c", unsupported, nil, 0},
	{"MPI_File_read_at_all_end", unsupported, nil, 0},
	{"MPI_File_read_ordered", unsupported, nil, 0},
	{"MPI_File_read_ordered_c", unsupported, nil, 0},
	{"MPI_File_read_ordered_begin", unsupported, nil, 0},
	{"MPI_File_read_ordered_begin_c", unsupported, nil, 0},
	{"MPI_File_read_ordered_end", unsupported, nil, 0},
	{"MPI_File_read_shared", unsupported, nil, 0},
	{"MPI_File_read_shared_c", unsupported, nil, 0},
	{"MPI_File_seek", unsupported, nil, 0},
	{"MPI_File_seek_shared", unsupported, nil, 0},
	{"MPI_File_set_atomicity", unsupported, nil, 0},
	{"MPI_File_set_errhandler", unsupported, nil, 0},
	{"MPI_File_set_info", unsupported, nil, 0},
	{"MPI_File_set_size", unsupported, nil, 0},
	{"MPI_File_set_view", unsupported, nil, 0},
	{"MPI_File_sync", unsupported, nil, 0},
	{"MPI_File_write", unsupported, nil, 0},
	{"MPI_File_write_c", unsupported, nil, 0},
	{"MPI_File_write_all", unsupported, nil, 0},
	{"MPI_File_write_all_c", unsupported, nil, 0},
	{"MPI_File_write_all_begin", unsupported, nil, 0},
	{"MPI_File_write_all_begin_c", unsupported, nil, 0},
	{"MPI_File_write_all_end", unsupported, nil, 0},
	{"MPI_File_write_at", unsupported, nil, 0},
	{"MPI_File_write_at_c", unsupported, nil, 0},
	{"MPI_File_write_at_all", unsupported, nil, 0},
	{"MPI_File_write_at_all_c", unsupported, nil, 0},
	{"MPI_File_write_at_all_begin", unsupported, nil, 0},
	{"MPI_File_write_at_all_begin_c", unsupported, nil, 0},
	{"MPI_File_write_at_all_end", unsupported, nil, 0},
	{"MPI_File_write_ordered", unsupported, nil, 0},
	{"MPI_File_write_ordered_c", unsupported, nil, 0},
	{"MPI_File_write_ordered_begin", unsupported, nil, 0},
	{"MPI_File_write_ordered_begin_c", unsupported, nil, 0},
	{"MPI_File_write_ordered_end", unsupported, nil, 0},
	{"MPI_File_write_shared", unsupported, nil, 0},
	{"MPI_File_write_shared_c", unsupported, nil, 0},
	{"MPI_Register_datarep", unsupported, nil, 0},
	{"MPI_Register_datarep_c", unsupported, nil, 0},
	{"MPI_Grequest_complete", unsupported, nil, 0},
	{"MPI_Grequest_start", unsupported, nil, 0},
	{"MPI_Pack_external", unsupported, nil, 0},
	{"MPI_Pack_external_c", unsupported, nil, 0},
	{"MPI_Pack_external_size", unsupported, nil, 0},
	{"MPI_Pack_external_size_c", unsupported, nil, 0},
	{"MPI_Unpack_external", unsupported, nil, 0},
	{"MPI_Unpack_external_c", unsupported, nil, 0},
	{"MPI_Parrived", unsupported, nil, 0},
	{"MPI_Pready", unsupported, nil, 0},
	{"MPI_Pready_list", unsupported, nil, 0},
	{"MPI_Pready_range", unsupported, nil, 0},
	{"MPI_Precv_init", unsupported, commOwner, 6},
	{"MPI_Psend_init", unsupported, commOwner, 6},
	{"MPI_Win_attach", unsupported, windowOwner, 0},
	{"MPI_Win_complete", unsupported, windowOwner, 0},
	{"MPI_Win_create_dynamic", unsupported, commOwner, 1},
	{"MPI_Win_detach", unsupported, windowOwner, 0},
	{"MPI_Win_post", unsupported, windowOwner, 2},
	{"MPI_Win_start", unsupported, windowOwner, 2},
	{"MPI_Win_test", unsupported, windowOwner, 0},
	{"MPI_Win_wait", unsupported, windowOwner, 0},
	{"MPI_T_category_changed", unsupportedTool, nil, 0},
	{"MPI_T_category_get_categories", unsupportedTool, nil, 0},
	{"MPI_T_category_get_cvars", unsupportedTool, nil, 0},
	{"MPI_T_category_get_events", unsupportedTool, nil, 0},
	{"MPI_T_category_get_index", unsupportedTool, nil, 0},
	{"MPI_T_category_get_info", unsupportedTool, nil, 0},
	{"MPI_T_category_get_num", unsupportedTool, nil, 0},
	{"MPI_T_category_get_num_events", unsupportedTool, nil, 0},
	{"MPI_T_category_get_pvars", unsupportedTool, nil, 0},
	{"MPI_T_cvar_get_index", unsupportedTool, nil, 0},
	{"MPI_T_cvar_get_info", unsupportedTool, nil, 0},
	{"MPI_T_cvar_get_num", unsupportedTool, nil, 0},
	{"MPI_T_cvar_handle_alloc", unsupportedTool, nil, 0},
	{"MPI_T_cvar_handle_free", unsupportedTool, nil, 0},
	{"MPI_T_cvar_read", unsupportedTool, nil, 0},
	{"MPI_T_cvar_write", unsupportedTool, nil, 0},
	{"MPI_T_enum_get_info", unsupportedTool, nil, 0},
	{"MPI_T_enum_get_item", unsupportedTool, nil, 0},
	{"MPI_T_event_callback_get_info", unsupportedTool, nil, 0},
	{"MPI_T_event_callback_set_info", unsupportedTool, nil, 0},
	{"MPI_T_event_copy", unsupportedTool, nil, 0},
	{"MPI_T_event_get_index", unsupportedTool, nil, 0},
	{"MPI_T_event_get_info", unsupportedTool, nil, 0},
	{"MPI_T_event_get_num", unsupportedTool, nil, 0},
	{"MPI_T_event_get_source", unsupportedTool, nil, 0},
	{"MPI_T_event_get_timestamp", unsupportedTool, nil, 0},
	{"MPI_T_event_handle_alloc", unsupportedTool, nil, 0},
	{"MPI_T_event_handle_free", unsupportedTool, nil, 0},
	{"MPI_T_event_handle_get_info", unsupportedTool, nil, 0},
	{"MPI_T_event_handle_set_info", unsupportedTool, nil, 0},
	{"MPI_T_event_read", unsupportedTool, nil, 0},
	{"MPI_T_event_register_callback", unsupportedTool, nil, 0},
	{"MPI_T_event_set_dropped_handler", unsupportedTool, nil, 0},
	{"MPI_T_finalize", unsupportedTool, nil, 0},
	{"MPI_T_init_thread", unsupportedTool, nil, 0},
	{"MPI_T_pvar_get_index", unsupportedTool, nil, 0},
	{"MPI_T_pvar_get_info", unsupportedTool, nil, 0},
	{"MPI_T_pvar_get_num", unsupportedTool, nil, 0},
	{"MPI_T_pvar_handle_alloc", unsupportedTool, nil, 0},
	{"MPI_T_pvar_handle_free", unsupportedTool, nil, 0},
	{"MPI_T_pvar_read", unsupportedTool, nil, 0},
	{"MPI_T_pvar_readreset", unsupportedTool, nil, 0},
	{"MPI_T_pvar_reset", unsupportedTool, nil, 0},
	{"MPI_T_pvar_session_create", unsupportedTool, nil, 0},
	{"MPI_T_pvar_session_free", unsupportedTool, nil, 0},
	{"MPI_T_pvar_start", unsupportedTool, nil, 0},
	{"MPI_T_pvar_stop", unsupportedTool, nil, 0},
	{"MPI_T_pvar_write", unsupportedTool, nil, 0},
	{"MPI_T_source_get_info", unsupportedTool, nil, 0},
	{"MPI_T_source_get_num", unsupportedTool, nil, 0},
	{"MPI_T_source_get_timestamp", unsupportedTool, nil, 0},
}

func MPI_Init(a *Arguments) {
	initialise(MPI_THREAD_SINGLE)
}

func MPI_Init_thread(a *Arguments) {
	initThread(a[2], integers{address(a[3]), false})
}

func MPI_Initialized(a *Arguments) {
	initialized(integers{address(a[0]), false})
}

func MPI_Finalize(a *Arguments) {
	finalize()
}

func MPI_Finalized(a *Arguments) {
	finalized(integers{address(a[0]), false})
}

func MPI_Query_thread(a *Arguments) {
	queryThread(integers{address(a[0]), false})
}

func MPI_Is_thread_main(a *Arguments) {
	isThreadMain(integers{address(a[0]), false})
}

func MPI_Abort(a *Arguments) {
	abort(a[1])
}

func MPI_Get_version(a *Arguments) {
	getVersion(integers{address(a[0]), false}, integers{address(a[1]), false})
}

func MPI_Get_library_version(a *Arguments) {
	getLibraryVersion(address(a[0]), integers{address(a[1]), false})
}

func MPI_Get_processor_name(a *Arguments) {
	getProcessorName(address(a[0]), integers{address(a[1]), false})
}

func MPI_Abi_get_version(a *Arguments) {
	abiGetVersion(integers{address(a[0]), false}, integers{address(a[1]), false})
}

func MPI_Abi_get_info(a *Arguments) {
	abiGetInfo(required[handle](address(a[0])))
}

func MPI_Alloc_mem(a *Arguments) {
	allocMem(a[0], hints(handle(a[1])), address(a[2]))
}

func MPI_Free_mem(a *Arguments) {
	freeMem(address(a[0]))
}

func MPI_Comm_get_parent(a *Arguments) {
	commGetParent(required[handle](address(a[0])))
}

func MPI_Abi_get_fortran_info(a *Arguments) {
	*required[handle](address(a[0])) = MPI_INFO_NULL
}

func MPI_Get_hw_resource_info(a *Arguments) {
	infoCreate(required[handle](address(a[0])))
}

func MPI_Error_class(a *Arguments) {
	getErrorClass(a[0], integers{address(a[1]), false})
}

func MPI_Error_string(a *Arguments) {
	errorString(a[0], address(a[1]), integers{address(a[2]), false})
}

func MPI_Add_error_class(a *Arguments) {
	addErrorClass(integers{address(a[0]), false})
}

func MPI_Add_error_code(a *Arguments) {
	addErrorCode(a[0], integers{address(a[1]), false})
}

func MPI_Add_error_string(a *Arguments) {
	addErrorString(a[0], text(address(a[1])))
}

func MPI_Remove_error_code(a *Arguments) {
	removeErrorCode(a[0])
}

func MPI_Remove_error_string(a *Arguments) {
	removeErrorString(a[0])
}

func MPI_Errhandler_free(a *Arguments) {
	errhandlerFree(required[handle](address(a[0])))
}

func MPI_Remove_error_class(a *Arguments) {
	removeErrorCode(a[0])
}

func MPI_Comm_create_errhandler(a *Arguments) {
	createErrhandler(ofComm, address(a[0]), required[handle](address(a[1])))
}

func MPI_Comm_set_errhandler(a *Arguments) {
	comms.get(handle(a[0])).setErrhandler(errhandlers.get(handle(a[1])))
}

func MPI_Comm_get_errhandler(a *Arguments) {
	comms.get(handle(a[0])).getErrhandler(required[handle](address(a[1])))
}

func MPI_Comm_call_errhandler(a *Arguments) {
	comms.get(handle(a[0])).callErrhandler(a[1])
}

func MPI_Win_create_errhandler(a *Arguments) {
	createErrhandler(ofWindow, address(a[0]), required[handle](address(a[1])))
}

func MPI_Win_set_errhandler(a *Arguments) {
	windows.get(handle(a[0])).setErrhandler(errhandlers.get(handle(a[1])))
}

func MPI_Win_get_errhandler(a *Arguments) {
	windows.get(handle(a[0])).getErrhandler(required[handle](address(a[1])))
}

func MPI_Win_call_errhandler(a *Arguments) {
	windows.get(handle(a[0])).callErrhandler(a[1])
}

func MPI_Info_create(a *Arguments) {
	infoCreate(required[handle](address(a[0])))
}

func MPI_Info_free(a *Arguments) {
	infoFree(required[handle](address(a[0])))
}

func MPI_Info_create_env(a *Arguments) {
	infoCreateEnv(required[handle](address(a[2])))
}

func MPI_Info_dup(a *Arguments) {
	hints(handle(a[0])).dup(required[handle](address(a[1])))
}

func MPI_Info_set(a *Arguments) {
	hints(handle(a[0])).set(text(address(a[1])), text(address(a[2])))
}

func MPI_Info_delete(a *Arguments) {
	hints(handle(a[0])).delete(text(address(a[1])))
}

func MPI_Info_get(a *Arguments) {
	hints(handle(a[0])).get(text(address(a[1])), a[2], address(a[3]), integers{address(a[4]), false})
}

func MPI_Info_get_string(a *Arguments) {
	hints(handle(a[0])).getString(text(address(a[1])), integers{address(a[2]), false}, address(a[3]), integers{address(a[4]), false})
}

func MPI_Info_get_valuelen(a *Arguments) {
	hints(handle(a[0])).getValuelen(text(address(a[1])), integers{address(a[2]), false}, integers{address(a[3]), false})
}

func MPI_Info_get_nkeys(a *Arguments) {
	hints(handle(a[0])).getNkeys(integers{address(a[1]), false})
}

func MPI_Info_get_nthkey(a *Arguments) {
	hints(handle(a[0])).getNthkey(a[1], address(a[2]))
}

func MPI_Comm_set_info(a *Arguments) {
	ignore(comms.get(handle(a[0])), hints(handle(a[1])))
}

func MPI_Win_set_info(a *Arguments) {
	ignore(windows.get(handle(a[0])), hints(handle(a[1])))
}

func MPI_Comm_get_info(a *Arguments) {
	comms.get(handle(a[0])).hintsInUse(required[handle](address(a[1])))
}

func MPI_Win_get_info(a *Arguments) {
	windows.get(handle(a[0])).hintsInUse(required[handle](address(a[1])))
}

func MPI_Comm_create_keyval(a *Arguments) {
	createKeyval(ofComm, address(a[0]), address(a[1]), integers{address(a[2]), false}, address(a[3]))
}

func MPI_Comm_free_keyval(a *Arguments) {
	freeKeyval(ofComm, integers{address(a[0]), false})
}

func MPI_Comm_set_attr(a *Arguments) {
	comms.get(handle(a[0])).setAttr(a[1], address(a[2]))
}

func MPI_Comm_get_attr(a *Arguments) {
	comms.get(handle(a[0])).getAttr(a[1], address(a[2]), integers{address(a[3]), false})
}

func MPI_Comm_delete_attr(a *Arguments) {
	comms.get(handle(a[0])).deleteAttr(a[1])
}

func MPI_Comm_set_name(a *Arguments) {
	comms.get(handle(a[0])).setName(text(address(a[1])))
}

func MPI_Comm_get_name(a *Arguments) {
	comms.get(handle(a[0])).getName(address(a[1]), integers{address(a[2]), false})
}

func MPI_Win_create_keyval(a *Arguments) {
	createKeyval(ofWindow, address(a[0]), address(a[1]), integers{address(a[2]), false}, address(a[3]))
}

func MPI_Win_free_keyval(a *Arguments) {
	freeKeyval(ofWindow, integers{address(a[0]), false})
}

func MPI_Win_set_attr(a *Arguments) {
	windows.get(handle(a[0])).setAttr(a[1], address(a[2]))
}

func MPI_Win_get_attr(a *Arguments) {
	windows.get(handle(a[0])).getAttr(a[1], address(a[2]), integers{address(a[3]), false})
}

func MPI_Win_delete_attr(a *Arguments) {
	windows.get(handle(a[0])).deleteAttr(a[1])
}

func MPI_Win_set_name(a *Arguments) {
	windows.get(handle(a[0])).setName(text(address(a[1])))
}

func MPI_Win_get_name(a *Arguments) {
	windows.get(handle(a[0])).getName(address(a[1]), integers{address(a[2]), false})
}

func MPI_Type_create_keyval(a *Arguments) {
	createKeyval(ofDatatype, address(a[0]), address(a[1]), integers{address(a[2]), false}, address(a[3]))
}

func MPI_Type_free_keyval(a *Arguments) {
	freeKeyval(ofDatatype, integers{address(a[0]), false})
}

func MPI_Type_set_attr(a *Arguments) {
	datatypes.find(handle(a[0])).valid().setAttr(a[1], address(a[2]))
}

func MPI_Type_get_attr(a *Arguments) {
	datatypes.find(handle(a[0])).valid().getAttr(a[1], address(a[2]), integers{address(a[3]), false})
}

func MPI_Type_delete_attr(a *Arguments) {
	datatypes.find(handle(a[0])).valid().deleteAttr(a[1])
}

func MPI_Type_set_name(a *Arguments) {
	datatypes.find(handle(a[0])).valid().setName(text(address(a[1])))
}

func MPI_Type_get_name(a *Arguments) {
	datatypes.find(handle(a[0])).valid().getName(address(a[1]), integers{address(a[2]), false})
}

func MPI_Keyval_create(a *Arguments) {
	createKeyval(ofComm, address(a[0]), address(a[1]), integers{address(a[2]), false}, address(a[3]))
}

func MPI_Keyval_free(a *Arguments) {
	freeKeyval(ofComm, integers{address(a[0]), false})
}

func MPI_Attr_put(a *Arguments) {
	comms.get(handle(a[0])).setAttr(a[1], address(a[2]))
}

func MPI_Attr_get(a *Arguments) {
	comms.get(handle(a[0])).getAttr(a[1], address(a[2]), integers{address(a[3]), false})
}

func MPI_Attr_delete(a *Arguments) {
	comms.get(handle(a[0])).deleteAttr(a[1])
}

func MPI_Send(a *Arguments) {
	comms.get(handle(a[5])).send(standard, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4])
}

func MPI_Send_c(a *Arguments) {
	comms.get(handle(a[5])).send(standard, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4])
}

func MPI_Isend(a *Arguments) {
	comms.get(handle(a[5])).isend(standard, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Isend_c(a *Arguments) {
	comms.get(handle(a[5])).isend(standard, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Send_init(a *Arguments) {
	comms.get(handle(a[5])).sendInit(standard, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Send_init_c(a *Arguments) {
	comms.get(handle(a[5])).sendInit(standard, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Ssend(a *Arguments) {
	comms.get(handle(a[5])).send(synchronous, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4])
}

func MPI_Ssend_c(a *Arguments) {
	comms.get(handle(a[5])).send(synchronous, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4])
}

func MPI_Issend(a *Arguments) {
	comms.get(handle(a[5])).isend(synchronous, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Issend_c(a *Arguments) {
	comms.get(handle(a[5])).isend(synchronous, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Ssend_init(a *Arguments) {
	comms.get(handle(a[5])).sendInit(synchronous, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Ssend_init_c(a *Arguments) {
	comms.get(handle(a[5])).sendInit(synchronous, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Bsend(a *Arguments) {
	comms.get(handle(a[5])).send(buffered, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4])
}

func MPI_Bsend_c(a *Arguments) {
	comms.get(handle(a[5])).send(buffered, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4])
}

func MPI_Ibsend(a *Arguments) {
	comms.get(handle(a[5])).isend(buffered, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Ibsend_c(a *Arguments) {
	comms.get(handle(a[5])).isend(buffered, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Bsend_init(a *Arguments) {
	comms.get(handle(a[5])).sendInit(buffered, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Bsend_init_c(a *Arguments) {
	comms.get(handle(a[5])).sendInit(buffered, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Rsend(a *Arguments) {
	comms.get(handle(a[5])).send(standard, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4])
}

func MPI_Rsend_c(a *Arguments) {
	comms.get(handle(a[5])).send(standard, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4])
}

func MPI_Irsend(a *Arguments) {
	comms.get(handle(a[5])).isend(standard, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Irsend_c(a *Arguments) {
	comms.get(handle(a[5])).isend(standard, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Rsend_init(a *Arguments) {
	comms.get(handle(a[5])).sendInit(standard, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Rsend_init_c(a *Arguments) {
	comms.get(handle(a[5])).sendInit(standard, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Recv(a *Arguments) {
	comms.get(handle(a[5])).recv(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], pointer[status](address(a[6])))
}

func MPI_Recv_c(a *Arguments) {
	comms.get(handle(a[5])).recv(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], pointer[status](address(a[6])))
}

func MPI_Irecv(a *Arguments) {
	comms.get(handle(a[5])).irecv(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Irecv_c(a *Arguments) {
	comms.get(handle(a[5])).irecv(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Recv_init(a *Arguments) {
	comms.get(handle(a[5])).recvInit(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Recv_init_c(a *Arguments) {
	comms.get(handle(a[5])).recvInit(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], required[handle](address(a[6])))
}

func MPI_Sendrecv(a *Arguments) {
	comms.get(handle(a[10])).sendrecv(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], address(a[5]), a[6], datatypes.find(handle(a[7])), a[8], a[9], pointer[status](address(a[11])))
}

func MPI_Sendrecv_c(a *Arguments) {
	comms.get(handle(a[10])).sendrecv(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], address(a[5]), a[6], datatypes.find(handle(a[7])), a[8], a[9], pointer[status](address(a[11])))
}

func MPI_Sendrecv_replace(a *Arguments) {
	comms.get(handle(a[7])).sendrecvReplace(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], a[6], pointer[status](address(a[8])))
}

func MPI_Sendrecv_replace_c(a *Arguments) {
	comms.get(handle(a[7])).sendrecvReplace(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], a[6], pointer[status](address(a[8])))
}

func MPI_Isendrecv(a *Arguments) {
	comms.get(handle(a[10])).isendrecv(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], address(a[5]), a[6], datatypes.find(handle(a[7])), a[8], a[9], required[handle](address(a[11])))
}

func MPI_Isendrecv_c(a *Arguments) {
	comms.get(handle(a[10])).isendrecv(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], address(a[5]), a[6], datatypes.find(handle(a[7])), a[8], a[9], required[handle](address(a[11])))
}

func MPI_Isendrecv_replace(a *Arguments) {
	comms.get(handle(a[7])).isendrecvReplace(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], a[6], required[handle](address(a[8])))
}

func MPI_Isendrecv_replace_c(a *Arguments) {
	comms.get(handle(a[7])).isendrecvReplace(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], a[6], required[handle](address(a[8])))
}

func MPI_Probe(a *Arguments) {
	comms.get(handle(a[2])).probe(a[0], a[1], pointer[status](address(a[3])))
}

func MPI_Iprobe(a *Arguments) {
	comms.get(handle(a[2])).iprobe(a[0], a[1], integers{address(a[3]), false}, pointer[status](address(a[4])))
}

func MPI_Mprobe(a *Arguments) {
	comms.get(handle(a[2])).mprobe(a[0], a[1], required[handle](address(a[3])), pointer[status](address(a[4])))
}

func MPI_Improbe(a *Arguments) {
	comms.get(handle(a[2])).improbe(a[0], a[1], integers{address(a[3]), false}, required[handle](address(a[4])), pointer[status](address(a[5])))
}

func MPI_Mrecv(a *Arguments) {
	mrecv(address(a[0]), a[1], datatypes.find(handle(a[2])), required[handle](address(a[3])), pointer[status](address(a[4])))
}

func MPI_Mrecv_c(a *Arguments) {
	mrecv(address(a[0]), a[1], datatypes.find(handle(a[2])), required[handle](address(a[3])), pointer[status](address(a[4])))
}

func MPI_Imrecv(a *Arguments) {
	imrecv(address(a[0]), a[1], datatypes.find(handle(a[2])), required[handle](address(a[3])), required[handle](address(a[4])))
}

func MPI_Imrecv_c(a *Arguments) {
	imrecv(address(a[0]), a[1], datatypes.find(handle(a[2])), required[handle](address(a[3])), required[handle](address(a[4])))
}

func MPI_Buffer_attach(a *Arguments) {
	processPool.attach(address(a[0]), a[1])
}

func MPI_Buffer_attach_c(a *Arguments) {
	processPool.attach(address(a[0]), a[1])
}

func MPI_Comm_attach_buffer(a *Arguments) {
	comms.get(handle(a[0])).pool.attach(address(a[1]), a[2])
}

func MPI_Comm_attach_buffer_c(a *Arguments) {
	comms.get(handle(a[0])).pool.attach(address(a[1]), a[2])
}

func MPI_Buffer_detach(a *Arguments) {
	processPool.detach(address(a[0]), integers{address(a[1]), false})
}

func MPI_Buffer_detach_c(a *Arguments) {
	processPool.detach(address(a[0]), integers{address(a[1]), true})
}

func MPI_Comm_detach_buffer(a *Arguments) {
	comms.get(handle(a[0])).pool.detach(address(a[1]), integers{address(a[2]), false})
}

func MPI_Comm_detach_buffer_c(a *Arguments) {
	comms.get(handle(a[0])).pool.detach(address(a[1]), integers{address(a[2]), true})
}

func MPI_Buffer_flush(a *Arguments) {
	processPool.flush()
}

func MPI_Comm_flush_buffer(a *Arguments) {
	comms.get(handle(a[0])).pool.flush()
}

func MPI_Buffer_iflush(a *Arguments) {
	processPool.iflush(required[handle](address(a[0])))
}

func MPI_Comm_iflush_buffer(a *Arguments) {
	comms.get(handle(a[0])).pool.iflush(required[handle](address(a[1])))
}

func MPI_Wait(a *Arguments) {
	wait(required[handle](address(a[0])), pointer[status](address(a[1])))
}

func MPI_Waitall(a *Arguments) {
	waitall(a[0], address(a[1]), address(a[2]))
}

func MPI_Waitany(a *Arguments) {
	waitany(a[0], address(a[1]), integers{address(a[2]), false}, pointer[status](address(a[3])))
}

func MPI_Waitsome(a *Arguments) {
	some(completing, engine.Blocking, a[0], address(a[1]), integers{address(a[2]), false}, integers{address(a[3]), false}, address(a[4]))
}

func MPI_Test(a *Arguments) {
	test(completing, required[handle](address(a[0])), integers{address(a[1]), false}, pointer[status](address(a[2])))
}

func MPI_Testall(a *Arguments) {
	testall(completing, a[0], address(a[1]), integers{address(a[2]), false}, address(a[3]))
}

func MPI_Testany(a *Arguments) {
	testany(completing, a[0], address(a[1]), integers{address(a[2]), false}, integers{address(a[3]), false}, pointer[status](address(a[4])))
}

func MPI_Testsome(a *Arguments) {
	some(completing, engine.Immediate, a[0], address(a[1]), integers{address(a[2]), false}, integers{address(a[3]), false}, address(a[4]))
}

func MPI_Request_get_status(a *Arguments) {
	requestGetStatus(handle(a[0]), integers{address(a[1]), false}, pointer[status](address(a[2])))
}

func MPI_Request_get_status_all(a *Arguments) {
	testall(inspecting, a[0], address(a[1]), integers{address(a[2]), false}, address(a[3]))
}

func MPI_Request_get_status_any(a *Arguments) {
	testany(inspecting, a[0], address(a[1]), integers{address(a[2]), false}, integers{address(a[3]), false}, pointer[status](address(a[4])))
}

func MPI_Request_get_status_some(a *Arguments) {
	some(inspecting, engine.Immediate, a[0], address(a[1]), integers{address(a[2]), false}, integers{address(a[3]), false}, address(a[4]))
}

func MPI_Start(a *Arguments) {
	start(required[handle](address(a[0])))
}

func MPI_Startall(a *Arguments) {
	startall(a[0], address(a[1]))
}

func MPI_Cancel(a *Arguments) {
	cancel(required[handle](address(a[0])))
}

func MPI_Request_free(a *Arguments) {
	requestFree(required[handle](address(a[0])))
}

func MPI_Get_count(a *Arguments) {
	pointer[status](address(a[0])).getCount(datatypes.find(handle(a[1])), integers{address(a[2]), false})
}

func MPI_Get_count_c(a *Arguments) {
	pointer[status](address(a[0])).getCount(datatypes.find(handle(a[1])), integers{address(a[2]), true})
}

func MPI_Get_elements(a *Arguments) {
	pointer[status](address(a[0])).getElements(datatypes.find(handle(a[1])), integers{address(a[2]), false})
}

func MPI_Get_elements_c(a *Arguments) {
	pointer[status](address(a[0])).getElements(datatypes.find(handle(a[1])), integers{address(a[2]), true})
}

func MPI_Get_elements_x(a *Arguments) {
	pointer[status](address(a[0])).getElements(datatypes.find(handle(a[1])), integers{address(a[2]), true})
}

func MPI_Test_cancelled(a *Arguments) {
	pointer[status](address(a[0])).testCancelled(integers{address(a[1]), false})
}

func MPI_Status_set_elements(a *Arguments) {
	pointer[status](address(a[0])).setElements(datatypes.find(handle(a[1])), a[2])
}

func MPI_Status_set_elements_c(a *Arguments) {
	pointer[status](address(a[0])).setElements(datatypes.find(handle(a[1])), a[2])
}

func MPI_Status_set_elements_x(a *Arguments) {
	pointer[status](address(a[0])).setElements(datatypes.find(handle(a[1])), a[2])
}

func MPI_Status_set_cancelled(a *Arguments) {
	pointer[status](address(a[0])).setCancelled(a[1])
}

func MPI_Status_get_source(a *Arguments) {
	pointer[status](address(a[0])).getSource(integers{address(a[1]), false})
}

func MPI_Status_set_source(a *Arguments) {
	pointer[status](address(a[0])).setSource(a[1])
}

func MPI_Status_get_tag(a *Arguments) {
	pointer[status](address(a[0])).getTag(integers{address(a[1]), false})
}

func MPI_Status_set_tag(a *Arguments) {
	pointer[status](address(a[0])).setTag(a[1])
}

func MPI_Status_get_error(a *Arguments) {
	pointer[status](address(a[0])).getError(integers{address(a[1]), false})
}

func MPI_Status_set_error(a *Arguments) {
	pointer[status](address(a[0])).setError(a[1])
}

func MPI_Barrier(a *Arguments) {
	comms.get(handle(a[0])).barrier(blocking)
}

func MPI_Ibarrier(a *Arguments) {
	comms.get(handle(a[0])).barrier(immediate(required[handle](address(a[1]))))
}

func MPI_Barrier_init(a *Arguments) {
	comms.get(handle(a[0])).barrier(persistent(hints(handle(a[1])), required[handle](address(a[2]))))
}

func MPI_Bcast(a *Arguments) {
	comms.get(handle(a[4])).bcast(blocking, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3])
}

func MPI_Bcast_c(a *Arguments) {
	comms.get(handle(a[4])).bcast(blocking, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3])
}

func MPI_Ibcast(a *Arguments) {
	comms.get(handle(a[4])).bcast(immediate(required[handle](address(a[5]))), address(a[0]), a[1], datatypes.find(handle(a[2])), a[3])
}

func MPI_Ibcast_c(a *Arguments) {
	comms.get(handle(a[4])).bcast(immediate(required[handle](address(a[5]))), address(a[0]), a[1], datatypes.find(handle(a[2])), a[3])
}

func MPI_Bcast_init(a *Arguments) {
	comms.get(handle(a[4])).bcast(persistent(hints(handle(a[5])), required[handle](address(a[6]))), address(a[0]), a[1], datatypes.find(handle(a[2])), a[3])
}

func MPI_Bcast_init_c(a *Arguments) {
	comms.get(handle(a[4])).bcast(persistent(hints(handle(a[5])), required[handle](address(a[6]))), address(a[0]), a[1], datatypes.find(handle(a[2])), a[3])
}

func MPI_Gather(a *Arguments) {
	comms.get(handle(a[7])).gather(blocking, address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6])
}

func MPI_Gather_c(a *Arguments) {
	comms.get(handle(a[7])).gather(blocking, address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6])
}

func MPI_Igather(a *Arguments) {
	comms.get(handle(a[7])).gather(immediate(required[handle](address(a[8]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6])
}

func MPI_Igather_c(a *Arguments) {
	comms.get(handle(a[7])).gather(immediate(required[handle](address(a[8]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6])
}

func MPI_Gather_init(a *Arguments) {
	comms.get(handle(a[7])).gather(persistent(hints(handle(a[8])), required[handle](address(a[9]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6])
}

func MPI_Gather_init_c(a *Arguments) {
	comms.get(handle(a[7])).gather(persistent(hints(handle(a[8])), required[handle](address(a[9]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6])
}

func MPI_Gatherv(a *Arguments) {
	comms.get(handle(a[8])).gatherv(engine.Gatherv, blocking, address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), integers{address(a[4]), false}, integers{address(a[5]), false}, datatypes.find(handle(a[6])), a[7])
}

func MPI_Gatherv_c(a *Arguments) {
	comms.get(handle(a[8])).gatherv(engine.Gatherv, blocking, address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), integers{address(a[4]), true}, integers{address(a[5]), true}, datatypes.find(handle(a[6])), a[7])
}

func MPI_Igatherv(a *Arguments) {
	comms.get(handle(a[8])).gatherv(engine.Gatherv, immediate(required[handle](address(a[9]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), integers{address(a[4]), false}, integers{address(a[5]), false}, datatypes.find(handle(a[6])), a[7])
}

func MPI_Igatherv_c(a *Arguments) {
	comms.get(handle(a[8])).gatherv(engine.Gatherv, immediate(required[handle](address(a[9]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), integers{address(a[4]), true}, integers{address(a[5]), true}, datatypes.find(handle(a[6])), a[7])
}

func MPI_Gatherv_init(a *Arguments) {
	comms.get(handle(a[8])).gatherv(engine.Gatherv, persistent(hints(handle(a[9])), required[handle](address(a[10]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), integers{address(a[4]), false}, integers{address(a[5]), false}, datatypes.find(handle(a[6])), a[7])
}

func MPI_Gatherv_init_c(a *Arguments) {
	comms.get(handle(a[8])).gatherv(engine.Gatherv, persistent(hints(handle(a[9])), required[handle](address(a[10]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), integers{address(a[4]), true}, integers{address(a[5]), true}, datatypes.find(handle(a[6])), a[7])
}

func MPI_Scatter(a *Arguments) {
	comms.get(handle(a[7])).scatter(blocking, address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6])
}

func MPI_Scatter_c(a *Arguments) {
	comms.get(handle(a[7])).scatter(blocking, address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6])
}

func MPI_Iscatter(a *Arguments) {
	comms.get(handle(a[7])).scatter(immediate(required[handle](address(a[8]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6])
}

func MPI_Iscatter_c(a *Arguments) {
	comms.get(handle(a[7])).scatter(immediate(required[handle](address(a[8]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6])
}

func MPI_Scatter_init(a *Arguments) {
	comms.get(handle(a[7])).scatter(persistent(hints(handle(a[8])), required[handle](address(a[9]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6])
}

func MPI_Scatter_init_c(a *Arguments) {
	comms.get(handle(a[7])).scatter(persistent(hints(handle(a[8])), required[handle](address(a[9]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6])
}

func MPI_Scatterv(a *Arguments) {
	comms.get(handle(a[8])).scatterv(blocking, address(a[0]), integers{address(a[1]), false}, integers{address(a[2]), false}, datatypes.find(handle(a[3])), address(a[4]), a[5], datatypes.find(handle(a[6])), a[7])
}

func MPI_Scatterv_c(a *Arguments) {
	comms.get(handle(a[8])).scatterv(blocking, address(a[0]), integers{address(a[1]), true}, integers{address(a[2]), true}, datatypes.find(handle(a[3])), address(a[4]), a[5], datatypes.find(handle(a[6])), a[7])
}

func MPI_Iscatterv(a *Arguments) {
	comms.get(handle(a[8])).scatterv(immediate(required[handle](address(a[9]))), address(a[0]), integers{address(a[1]), false}, integers{address(a[2]), false}, datatypes.find(handle(a[3])), address(a[4]), a[5], datatypes.find(handle(a[6])), a[7])
}

func MPI_Iscatterv_c(a *Arguments) {
	comms.get(handle(a[8])).scatterv(immediate(required[handle](address(a[9]))), address(a[0]), integers{address(a[1]), true}, integers{address(a[2]), true}, datatypes.find(handle(a[3])), address(a[4]), a[5], datatypes.find(handle(a[6])), a[7])
}

func MPI_Scatterv_init(a *Arguments) {
	comms.get(handle(a[8])).scatterv(persistent(hints(handle(a[9])), required[handle](address(a[10]))), address(a[0]), integers{address(a[1]), false}, integers{address(a[2]), false}, datatypes.find(handle(a[3])), address(a[4]), a[5], datatypes.find(handle(a[6])), a[7])
}

func MPI_Scatterv_init_c(a *Arguments) {
	comms.get(handle(a[8])).scatterv(persistent(hints(handle(a[9])), required[handle](address(a[10]))), address(a[0]), integers{address(a[1]), true}, integers{address(a[2]), true}, datatypes.find(handle(a[3])), address(a[4]), a[5], datatypes.find(handle(a[6])), a[7])
}

func MPI_Allgather(a *Arguments) {
	comms.get(handle(a[6])).allgather(blocking, address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])))
}

func MPI_Allgather_c(a *Arguments) {
	comms.get(handle(a[6])).allgather(blocking, address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])))
}

func MPI_Iallgather(a *Arguments) {
	comms.get(handle(a[6])).allgather(immediate(required[handle](address(a[7]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])))
}

func MPI_Iallgather_c(a *Arguments) {
	comms.get(handle(a[6])).allgather(immediate(required[handle](address(a[7]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])))
}

func MPI_Allgather_init(a *Arguments) {
	comms.get(handle(a[6])).allgather(persistent(hints(handle(a[7])), required[handle](address(a[8]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])))
}

func MPI_Allgather_init_c(a *Arguments) {
	comms.get(handle(a[6])).allgather(persistent(hints(handle(a[7])), required[handle](address(a[8]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])))
}

func MPI_Allgatherv(a *Arguments) {
	comms.get(handle(a[7])).gatherv(engine.Allgatherv, blocking, address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), integers{address(a[4]), false}, integers{address(a[5]), false}, datatypes.find(handle(a[6])), 0)
}

func MPI_Allgatherv_c(a *Arguments) {
	comms.get(handle(a[7])).gatherv(engine.Allgatherv, blocking, address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), integers{address(a[4]), true}, integers{address(a[5]), true}, datatypes.find(handle(a[6])), 0)
}

func MPI_Iallgatherv(a *Arguments) {
	comms.get(handle(a[7])).gatherv(engine.Allgatherv, immediate(required[handle](address(a[8]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), integers{address(a[4]), false}, integers{address(a[5]), false}, datatypes.find(handle(a[6])), 0)
}

func MPI_Iallgatherv_c(a *Arguments) {
	comms.get(handle(a[7])).gatherv(engine.Allgatherv, immediate(required[handle](address(a[8]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), integers{address(a[4]), true}, integers{address(a[5]), true}, datatypes.find(handle(a[6])), 0)
}

func MPI_Allgatherv_init(a *Arguments) {
	comms.get(handle(a[7])).gatherv(engine.Allgatherv, persistent(hints(handle(a[8])), required[handle](address(a[9]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), integers{address(a[4]), false}, integers{address(a[5]), false}, datatypes.find(handle(a[6])), 0)
}

func MPI_Allgatherv_init_c(a *Arguments) {
	comms.get(handle(a[7])).gatherv(engine.Allgatherv, persistent(hints(handle(a[8])), required[handle](address(a[9]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), integers{address(a[4]), true}, integers{address(a[5]), true}, datatypes.find(handle(a[6])), 0)
}

func MPI_Alltoall(a *Arguments) {
	comms.get(handle(a[6])).alltoall(blocking, address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])))
}

func MPI_Alltoall_c(a *Arguments) {
	comms.get(handle(a[6])).alltoall(blocking, address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])))
}

func MPI_Ialltoall(a *Arguments) {
	comms.get(handle(a[6])).alltoall(immediate(required[handle](address(a[7]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])))
}

func MPI_Ialltoall_c(a *Arguments) {
	comms.get(handle(a[6])).alltoall(immediate(required[handle](address(a[7]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])))
}

func MPI_Alltoall_init(a *Arguments) {
	comms.get(handle(a[6])).alltoall(persistent(hints(handle(a[7])), required[handle](address(a[8]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])))
}

func MPI_Alltoall_init_c(a *Arguments) {
	comms.get(handle(a[6])).alltoall(persistent(hints(handle(a[7])), required[handle](address(a[8]))), address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])))
}

func MPI_Alltoallv(a *Arguments) {
	alltoallUneven(comms.get(handle(a[8])), blocks, blocking, address(a[0]), integers{address(a[1]), false}, integers{address(a[2]), false}, datatypes.find(handle(a[3])), address(a[4]), integers{address(a[5]), false}, integers{address(a[6]), false}, datatypes.find(handle(a[7])))
}

func MPI_Alltoallv_c(a *Arguments) {
	alltoallUneven(comms.get(handle(a[8])), blocks, blocking, address(a[0]), integers{address(a[1]), true}, integers{address(a[2]), true}, datatypes.find(handle(a[3])), address(a[4]), integers{address(a[5]), true}, integers{address(a[6]), true}, datatypes.find(handle(a[7])))
}

func MPI_Ialltoallv(a *Arguments) {
	alltoallUneven(comms.get(handle(a[8])), blocks, immediate(required[handle](address(a[9]))), address(a[0]), integers{address(a[1]), false}, integers{address(a[2]), false}, datatypes.find(handle(a[3])), address(a[4]), integers{address(a[5]), false}, integers{address(a[6]), false}, datatypes.find(handle(a[7])))
}

func MPI_Ialltoallv_c(a *Arguments) {
	alltoallUneven(comms.get(handle(a[8])), blocks, immediate(required[handle](address(a[9]))), address(a[0]), integers{address(a[1]), true}, integers{address(a[2]), true}, datatypes.find(handle(a[3])), address(a[4]), integers{address(a[5]), true}, integers{address(a[6]), true}, datatypes.find(handle(a[7])))
}

func MPI_Alltoallv_init(a *Arguments) {
	alltoallUneven(comms.get(handle(a[8])), blocks, persistent(hints(handle(a[9])), required[handle](address(a[10]))), address(a[0]), integers{address(a[1]), false}, integers{address(a[2]), false}, datatypes.find(handle(a[3])), address(a[4]), integers{address(a[5]), false}, integers{address(a[6]), false}, datatypes.find(handle(a[7])))
}

func MPI_Alltoallv_init_c(a *Arguments) {
	alltoallUneven(comms.get(handle(a[8])), blocks, persistent(hints(handle(a[9])), required[handle](address(a[10]))), address(a[0]), integers{address(a[1]), true}, integers{address(a[2]), true}, datatypes.find(handle(a[3])), address(a[4]), integers{address(a[5]), true}, integers{address(a[6]), true}, datatypes.find(handle(a[7])))
}

func MPI_Alltoallw(a *Arguments) {
	alltoallUneven(comms.get(handle(a[8])), typedBlocks, blocking, address(a[0]), integers{address(a[1]), false}, integers{address(a[2]), false}, address(a[3]), address(a[4]), integers{address(a[5]), false}, integers{address(a[6]), false}, address(a[7]))
}

func MPI_Alltoallw_c(a *Arguments) {
	alltoallUneven(comms.get(handle(a[8])), typedBlocks, blocking, address(a[0]), integers{address(a[1]), true}, integers{address(a[2]), true}, address(a[3]), address(a[4]), integers{address(a[5]), true}, integers{address(a[6]), true}, address(a[7]))
}

func MPI_Ialltoallw(a *Arguments) {
	alltoallUneven(comms.get(handle(a[8])), typedBlocks, immediate(required[handle](address(a[9]))), address(a[0]), integers{address(a[1]), false}, integers{address(a[2]), false}, address(a[3]), address(a[4]), integers{address(a[5]), false}, integers{address(a[6]), false}, address(a[7]))
}

func MPI_Ialltoallw_c(a *Arguments) {
	alltoallUneven(comms.get(handle(a[8])), typedBlocks, immediate(required[handle](address(a[9]))), address(a[0]), integers{address(a[1]), true}, integers{address(a[2]), true}, address(a[3]), address(a[4]), integers{address(a[5]), true}, integers{address(a[6]), true}, address(a[7]))
}

func MPI_Alltoallw_init(a *Arguments) {
	alltoallUneven(comms.get(handle(a[8])), typedBlocks, persistent(hints(handle(a[9])), required[handle](address(a[10]))), address(a[0]), integers{address(a[1]), false}, integers{address(a[2]), false}, address(a[3]), address(a[4]), integers{address(a[5]), false}, integers{address(a[6]), false}, address(a[7]))
}

func MPI_Alltoallw_init_c(a *Arguments) {
	alltoallUneven(comms.get(handle(a[8])), typedBlocks, persistent(hints(handle(a[9])), required[handle](address(a[10]))), address(a[0]), integers{address(a[1]), true}, integers{address(a[2]), true}, address(a[3]), address(a[4]), integers{address(a[5]), true}, integers{address(a[6]), true}, address(a[7]))
}

func MPI_Reduce(a *Arguments) {
	comms.get(handle(a[6])).reduce(engine.Reduce, blocking, address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), a[5])
}

func MPI_Reduce_c(a *Arguments) {
	comms.get(handle(a[6])).reduce(engine.Reduce, blocking, address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), a[5])
}

func MPI_Ireduce(a *Arguments) {
	comms.get(handle(a[6])).reduce(engine.Reduce, immediate(required[handle](address(a[7]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), a[5])
}

func MPI_Ireduce_c(a *Arguments) {
	comms.get(handle(a[6])).reduce(engine.Reduce, immediate(required[handle](address(a[7]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), a[5])
}

func MPI_Reduce_init(a *Arguments) {
	comms.get(handle(a[6])).reduce(engine.Reduce, persistent(hints(handle(a[7])), required[handle](address(a[8]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), a[5])
}

func MPI_Reduce_init_c(a *Arguments) {
	comms.get(handle(a[6])).reduce(engine.Reduce, persistent(hints(handle(a[7])), required[handle](address(a[8]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), a[5])
}

func MPI_Allreduce(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Allreduce, blocking, address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Allreduce_c(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Allreduce, blocking, address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Iallreduce(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Allreduce, immediate(required[handle](address(a[6]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Iallreduce_c(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Allreduce, immediate(required[handle](address(a[6]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Allreduce_init(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Allreduce, persistent(hints(handle(a[6])), required[handle](address(a[7]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Allreduce_init_c(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Allreduce, persistent(hints(handle(a[6])), required[handle](address(a[7]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Scan(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Scan, blocking, address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Scan_c(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Scan, blocking, address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Iscan(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Scan, immediate(required[handle](address(a[6]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Iscan_c(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Scan, immediate(required[handle](address(a[6]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Scan_init(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Scan, persistent(hints(handle(a[6])), required[handle](address(a[7]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Scan_init_c(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Scan, persistent(hints(handle(a[6])), required[handle](address(a[7]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Exscan(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Exscan, blocking, address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Exscan_c(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Exscan, blocking, address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Iexscan(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Exscan, immediate(required[handle](address(a[6]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Iexscan_c(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Exscan, immediate(required[handle](address(a[6]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Exscan_init(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Exscan, persistent(hints(handle(a[6])), required[handle](address(a[7]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Exscan_init_c(a *Arguments) {
	comms.get(handle(a[5])).reduce(engine.Exscan, persistent(hints(handle(a[6])), required[handle](address(a[7]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])), 0)
}

func MPI_Reduce_scatter(a *Arguments) {
	comms.get(handle(a[5])).reduceScatter(blocking, address(a[0]), address(a[1]), integers{address(a[2]), false}, datatypes.find(handle(a[3])), operations.get(handle(a[4])))
}

func MPI_Reduce_scatter_c(a *Arguments) {
	comms.get(handle(a[5])).reduceScatter(blocking, address(a[0]), address(a[1]), integers{address(a[2]), true}, datatypes.find(handle(a[3])), operations.get(handle(a[4])))
}

func MPI_Ireduce_scatter(a *Arguments) {
	comms.get(handle(a[5])).reduceScatter(immediate(required[handle](address(a[6]))), address(a[0]), address(a[1]), integers{address(a[2]), false}, datatypes.find(handle(a[3])), operations.get(handle(a[4])))
}

func MPI_Ireduce_scatter_c(a *Arguments) {
	comms.get(handle(a[5])).reduceScatter(immediate(required[handle](address(a[6]))), address(a[0]), address(a[1]), integers{address(a[2]), true}, datatypes.find(handle(a[3])), operations.get(handle(a[4])))
}

func MPI_Reduce_scatter_init(a *Arguments) {
	comms.get(handle(a[5])).reduceScatter(persistent(hints(handle(a[6])), required[handle](address(a[7]))), address(a[0]), address(a[1]), integers{address(a[2]), false}, datatypes.find(handle(a[3])), operations.get(handle(a[4])))
}

func MPI_Reduce_scatter_init_c(a *Arguments) {
	comms.get(handle(a[5])).reduceScatter(persistent(hints(handle(a[6])), required[handle](address(a[7]))), address(a[0]), address(a[1]), integers{address(a[2]), true}, datatypes.find(handle(a[3])), operations.get(handle(a[4])))
}

func MPI_Reduce_scatter_block(a *Arguments) {
	comms.get(handle(a[5])).reduceScatterBlock(blocking, address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])))
}

func MPI_Reduce_scatter_block_c(a *Arguments) {
	comms.get(handle(a[5])).reduceScatterBlock(blocking, address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])))
}

func MPI_Ireduce_scatter_block(a *Arguments) {
	comms.get(handle(a[5])).reduceScatterBlock(immediate(required[handle](address(a[6]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])))
}

func MPI_Ireduce_scatter_block_c(a *Arguments) {
	comms.get(handle(a[5])).reduceScatterBlock(immediate(required[handle](address(a[6]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])))
}

func MPI_Reduce_scatter_block_init(a *Arguments) {
	comms.get(handle(a[5])).reduceScatterBlock(persistent(hints(handle(a[6])), required[handle](address(a[7]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])))
}

func MPI_Reduce_scatter_block_init_c(a *Arguments) {
	comms.get(handle(a[5])).reduceScatterBlock(persistent(hints(handle(a[6])), required[handle](address(a[7]))), address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])))
}

func MPI_Reduce_local(a *Arguments) {
	reduceLocal(address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])))
}

func MPI_Reduce_local_c(a *Arguments) {
	reduceLocal(address(a[0]), address(a[1]), a[2], datatypes.find(handle(a[3])), operations.get(handle(a[4])))
}

func MPI_Op_create(a *Arguments) {
	opCreate(address(a[0]), a[1], required[handle](address(a[2])))
}

func MPI_Op_create_c(a *Arguments) {
	opCreate(address(a[0]), a[1], required[handle](address(a[2])))
}

func MPI_Op_free(a *Arguments) {
	opFree(required[handle](address(a[0])))
}

func MPI_Op_commutative(a *Arguments) {
	operations.get(handle(a[0])).commutative(integers{address(a[1]), false})
}

func MPI_Type_contiguous(a *Arguments) {
	typeContiguous(false, a[0], datatypes.find(handle(a[1])), required[handle](address(a[2])))
}

func MPI_Type_contiguous_c(a *Arguments) {
	typeContiguous(true, a[0], datatypes.find(handle(a[1])), required[handle](address(a[2])))
}

func MPI_Type_vector(a *Arguments) {
	typeVector(MPI_COMBINER_VECTOR, inItems, false, a[0], a[1], a[2], datatypes.find(handle(a[3])), required[handle](address(a[4])))
}

func MPI_Type_vector_c(a *Arguments) {
	typeVector(MPI_COMBINER_VECTOR, inItems, true, a[0], a[1], a[2], datatypes.find(handle(a[3])), required[handle](address(a[4])))
}

func MPI_Type_create_hvector(a *Arguments) {
	typeVector(MPI_COMBINER_HVECTOR, inBytes, false, a[0], a[1], a[2], datatypes.find(handle(a[3])), required[handle](address(a[4])))
}

func MPI_Type_create_hvector_c(a *Arguments) {
	typeVector(MPI_COMBINER_HVECTOR, inBytes, true, a[0], a[1], a[2], datatypes.find(handle(a[3])), required[handle](address(a[4])))
}

func MPI_Type_indexed(a *Arguments) {
	typeIndexed(MPI_COMBINER_INDEXED, inItems, false, a[0], integers{address(a[1]), false}, integers{address(a[2]), false}, datatypes.find(handle(a[3])), required[handle](address(a[4])))
}

func MPI_Type_indexed_c(a *Arguments) {
	typeIndexed(MPI_COMBINER_INDEXED, inItems, true, a[0], integers{address(a[1]), true}, integers{address(a[2]), true}, datatypes.find(handle(a[3])), required[handle](address(a[4])))
}

func MPI_Type_create_hindexed(a *Arguments) {
	typeIndexed(MPI_COMBINER_HINDEXED, inBytes, false, a[0], integers{address(a[1]), false}, integers{address(a[2]), true}, datatypes.find(handle(a[3])), required[handle](address(a[4])))
}

func MPI_Type_create_hindexed_c(a *Arguments) {
	typeIndexed(MPI_COMBINER_HINDEXED, inBytes, true, a[0], integers{address(a[1]), true}, integers{address(a[2]), true}, datatypes.find(handle(a[3])), required[handle](address(a[4])))
}

func MPI_Type_create_indexed_block(a *Arguments) {
	typeIndexedBlock(MPI_COMBINER_INDEXED_BLOCK, inItems, false, a[0], a[1], integers{address(a[2]), false}, datatypes.find(handle(a[3])), required[handle](address(a[4])))
}

func MPI_Type_create_indexed_block_c(a *Arguments) {
	typeIndexedBlock(MPI_COMBINER_INDEXED_BLOCK, inItems, true, a[0], a[1], integers{address(a[2]), true}, datatypes.find(handle(a[3])), required[handle](address(a[4])))
}

func MPI_Type_create_hindexed_block(a *Arguments) {
	typeIndexedBlock(MPI_COMBINER_HINDEXED_BLOCK, inBytes, false, a[0], a[1], integers{address(a[2]), true}, datatypes.find(handle(a[3])), required[handle](address(a[4])))
}

func MPI_Type_create_hindexed_block_c(a *Arguments) {
	typeIndexedBlock(MPI_COMBINER_HINDEXED_BLOCK, inBytes, true, a[0], a[1], integers{address(a[2]), true}, datatypes.find(handle(a[3])), required[handle](address(a[4])))
}

func MPI_Type_create_struct(a *Arguments) {
	typeCreateStruct(false, a[0], integers{address(a[1]), false}, integers{address(a[2]), true}, address(a[3]), required[handle](address(a[4])))
}

func MPI_Type_create_struct_c(a *Arguments) {
	typeCreateStruct(true, a[0], integers{address(a[1]), true}, integers{address(a[2]), true}, address(a[3]), required[handle](address(a[4])))
}

func MPI_Type_create_subarray(a *Arguments) {
	typeCreateSubarray(false, a[0], integers{address(a[1]), false}, integers{address(a[2]), false}, integers{address(a[3]), false}, a[4], datatypes.find(handle(a[5])), required[handle](address(a[6])))
}

func MPI_Type_create_subarray_c(a *Arguments) {
	typeCreateSubarray(true, a[0], integers{address(a[1]), true}, integers{address(a[2]), true}, integers{address(a[3]), true}, a[4], datatypes.find(handle(a[5])), required[handle](address(a[6])))
}

func MPI_Type_create_darray(a *Arguments) {
	typeCreateDarray(false, a[0], a[1], a[2], integers{address(a[3]), false}, integers{address(a[4]), false}, integers{address(a[5]), false}, integers{address(a[6]), false}, a[7], datatypes.find(handle(a[8])), required[handle](address(a[9])))
}

func MPI_Type_create_darray_c(a *Arguments) {
	typeCreateDarray(true, a[0], a[1], a[2], integers{address(a[3]), true}, integers{address(a[4]), false}, integers{address(a[5]), false}, integers{address(a[6]), false}, a[7], datatypes.find(handle(a[8])), required[handle](address(a[9])))
}

func MPI_Type_create_resized(a *Arguments) {
	typeCreateResized(false, datatypes.find(handle(a[0])), a[1], a[2], required[handle](address(a[3])))
}

func MPI_Type_create_resized_c(a *Arguments) {
	typeCreateResized(true, datatypes.find(handle(a[0])), a[1], a[2], required[handle](address(a[3])))
}

func MPI_Type_dup(a *Arguments) {
	datatypes.find(handle(a[0])).dup(required[handle](address(a[1])))
}

func MPI_Type_commit(a *Arguments) {
	typeCommit(required[handle](address(a[0])))
}

func MPI_Type_free(a *Arguments) {
	typeFree(required[handle](address(a[0])))
}

func MPI_Type_match_size(a *Arguments) {
	typeMatchSize(a[0], a[1], required[handle](address(a[2])))
}

func MPI_Type_get_value_index(a *Arguments) {
	typeGetValueIndex(datatypes.find(handle(a[0])), datatypes.find(handle(a[1])), required[handle](address(a[2])))
}

func MPI_Type_size(a *Arguments) {
	datatypes.find(handle(a[0])).size(integers{address(a[1]), false})
}

func MPI_Type_size_c(a *Arguments) {
	datatypes.find(handle(a[0])).size(integers{address(a[1]), true})
}

func MPI_Type_size_x(a *Arguments) {
	datatypes.find(handle(a[0])).size(integers{address(a[1]), true})
}

func MPI_Type_get_extent(a *Arguments) {
	datatypes.find(handle(a[0])).getExtent(integers{address(a[1]), true}, integers{address(a[2]), true})
}

func MPI_Type_get_extent_c(a *Arguments) {
	datatypes.find(handle(a[0])).getExtent(integers{address(a[1]), true}, integers{address(a[2]), true})
}

func MPI_Type_get_extent_x(a *Arguments) {
	datatypes.find(handle(a[0])).getExtent(integers{address(a[1]), true}, integers{address(a[2]), true})
}

func MPI_Type_get_true_extent(a *Arguments) {
	datatypes.find(handle(a[0])).getTrueExtent(integers{address(a[1]), true}, integers{address(a[2]), true})
}

func MPI_Type_get_true_extent_c(a *Arguments) {
	datatypes.find(handle(a[0])).getTrueExtent(integers{address(a[1]), true}, integers{address(a[2]), true})
}

func MPI_Type_get_true_extent_x(a *Arguments) {
	datatypes.find(handle(a[0])).getTrueExtent(integers{address(a[1]), true}, integers{address(a[2]), true})
}

func MPI_Type_get_envelope(a *Arguments) {
	datatypes.find(handle(a[0])).getEnvelope(false, integers{address(a[1]), false}, integers{address(a[2]), false}, integers{address(a[3]), true}, integers{address(a[4]), false}, integers{address(a[5]), false})
}

func MPI_Type_get_envelope_c(a *Arguments) {
	datatypes.find(handle(a[0])).getEnvelope(true, integers{address(a[1]), true}, integers{address(a[2]), true}, integers{address(a[3]), true}, integers{address(a[4]), true}, integers{address(a[5]), false})
}

func MPI_Type_get_contents(a *Arguments) {
	datatypes.find(handle(a[0])).getContents(false, a[1], a[2], a[3], a[4], integers{address(a[5]), false}, integers{address(a[6]), true}, integers{address(a[7]), true}, address(a[8]))
}

func MPI_Type_get_contents_c(a *Arguments) {
	datatypes.find(handle(a[0])).getContents(true, a[1], a[2], a[3], a[4], integers{address(a[5]), false}, integers{address(a[6]), true}, integers{address(a[7]), true}, address(a[8]))
}

func MPI_Pack(a *Arguments) {
	pack(address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], integers{address(a[5]), false}, comms.get(handle(a[6])))
}

func MPI_Pack_c(a *Arguments) {
	pack(address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], integers{address(a[5]), true}, comms.get(handle(a[6])))
}

func MPI_Unpack(a *Arguments) {
	unpack(address(a[0]), a[1], integers{address(a[2]), false}, address(a[3]), a[4], datatypes.find(handle(a[5])), comms.get(handle(a[6])))
}

func MPI_Unpack_c(a *Arguments) {
	unpack(address(a[0]), a[1], integers{address(a[2]), true}, address(a[3]), a[4], datatypes.find(handle(a[5])), comms.get(handle(a[6])))
}

func MPI_Pack_size(a *Arguments) {
	packSize(a[0], datatypes.find(handle(a[1])), comms.get(handle(a[2])), integers{address(a[3]), false})
}

func MPI_Pack_size_c(a *Arguments) {
	packSize(a[0], datatypes.find(handle(a[1])), comms.get(handle(a[2])), integers{address(a[3]), true})
}

func MPI_Get_address(a *Arguments) {
	getAddress(address(a[0]), integers{address(a[1]), true})
}

func MPI_Group_size(a *Arguments) {
	groups.get(handle(a[0])).size(integers{address(a[1]), false})
}

func MPI_Group_rank(a *Arguments) {
	groups.get(handle(a[0])).rank(integers{address(a[1]), false})
}

func MPI_Group_translate_ranks(a *Arguments) {
	groups.get(handle(a[0])).translateRanks(a[1], integers{address(a[2]), false}, groups.get(handle(a[3])), integers{address(a[4]), false})
}

func MPI_Group_compare(a *Arguments) {
	groups.get(handle(a[0])).compare(groups.get(handle(a[1])), integers{address(a[2]), false})
}

func MPI_Group_free(a *Arguments) {
	groupFree(required[handle](address(a[0])))
}

func MPI_Group_union(a *Arguments) {
	groups.get(handle(a[0])).combine(mpi.Group.Union, groups.get(handle(a[1])), required[handle](address(a[2])))
}

func MPI_Group_intersection(a *Arguments) {
	groups.get(handle(a[0])).combine(mpi.Group.Intersection, groups.get(handle(a[1])), required[handle](address(a[2])))
}

func MPI_Group_difference(a *Arguments) {
	groups.get(handle(a[0])).combine(mpi.Group.Difference, groups.get(handle(a[1])), required[handle](address(a[2])))
}

func MPI_Group_incl(a *Arguments) {
	groups.get(handle(a[0])).chooseRanks(including, a[1], integers{address(a[2]), false}, required[handle](address(a[3])))
}

func MPI_Group_range_incl(a *Arguments) {
	groups.get(handle(a[0])).chooseRanges(including, a[1], address(a[2]), required[handle](address(a[3])))
}

func MPI_Group_excl(a *Arguments) {
	groups.get(handle(a[0])).chooseRanks(excluding, a[1], integers{address(a[2]), false}, required[handle](address(a[3])))
}

func MPI_Group_range_excl(a *Arguments) {
	groups.get(handle(a[0])).chooseRanges(excluding, a[1], address(a[2]), required[handle](address(a[3])))
}

func MPI_Comm_rank(a *Arguments) {
	comms.get(handle(a[0])).rank(integers{address(a[1]), false})
}

func MPI_Comm_size(a *Arguments) {
	comms.get(handle(a[0])).size(integers{address(a[1]), false})
}

func MPI_Comm_group(a *Arguments) {
	comms.get(handle(a[0])).group(required[handle](address(a[1])))
}

func MPI_Comm_compare(a *Arguments) {
	comms.get(handle(a[0])).compare(comms.get(handle(a[1])), integers{address(a[2]), false})
}

func MPI_Comm_test_inter(a *Arguments) {
	comms.get(handle(a[0])).testInter(integers{address(a[1]), false})
}

func MPI_Comm_split(a *Arguments) {
	comms.get(handle(a[0])).split(a[1], a[2], required[handle](address(a[3])))
}

func MPI_Comm_split_type(a *Arguments) {
	comms.get(handle(a[0])).splitType(a[1], a[2], hints(handle(a[3])), required[handle](address(a[4])))
}

func MPI_Comm_create(a *Arguments) {
	comms.get(handle(a[0])).create(groups.get(handle(a[1])), required[handle](address(a[2])))
}

func MPI_Comm_create_group(a *Arguments) {
	comms.get(handle(a[0])).createGroup(groups.get(handle(a[1])), a[2], required[handle](address(a[3])))
}

func MPI_Comm_free(a *Arguments) {
	commFree(required[handle](address(a[0])))
}

func MPI_Comm_dup(a *Arguments) {
	comms.get(handle(a[0])).dup(nil, required[handle](address(a[1])))
}

func MPI_Comm_dup_with_info(a *Arguments) {
	comms.get(handle(a[0])).dup(hints(handle(a[1])), required[handle](address(a[2])))
}

func MPI_Comm_idup(a *Arguments) {
	comms.get(handle(a[0])).idup(nil, required[handle](address(a[1])), required[handle](address(a[2])))
}

func MPI_Comm_idup_with_info(a *Arguments) {
	comms.get(handle(a[0])).idup(hints(handle(a[1])), required[handle](address(a[2])), required[handle](address(a[3])))
}

func MPI_Dims_create(a *Arguments) {
	dimsCreate(a[0], a[1], integers{address(a[2]), false})
}

func MPI_Cart_create(a *Arguments) {
	comms.get(handle(a[0])).cartCreate(a[1], integers{address(a[2]), false}, integers{address(a[3]), false}, required[handle](address(a[5])))
}

func MPI_Cart_map(a *Arguments) {
	comms.get(handle(a[0])).cartMap(a[1], integers{address(a[2]), false}, integers{address(a[4]), false})
}

func MPI_Topo_test(a *Arguments) {
	comms.get(handle(a[0])).topoTest(integers{address(a[1]), false})
}

func MPI_Cartdim_get(a *Arguments) {
	comms.get(handle(a[0])).cartdimGet(integers{address(a[1]), false})
}

func MPI_Cart_get(a *Arguments) {
	comms.get(handle(a[0])).cartGet(a[1], integers{address(a[2]), false}, integers{address(a[3]), false}, integers{address(a[4]), false})
}

func MPI_Cart_coords(a *Arguments) {
	comms.get(handle(a[0])).cartCoords(a[1], a[2], integers{address(a[3]), false})
}

func MPI_Cart_rank(a *Arguments) {
	comms.get(handle(a[0])).cartRank(integers{address(a[1]), false}, integers{address(a[2]), false})
}

func MPI_Cart_shift(a *Arguments) {
	comms.get(handle(a[0])).cartShift(a[1], a[2], integers{address(a[3]), false}, integers{address(a[4]), false})
}

func MPI_Cart_sub(a *Arguments) {
	comms.get(handle(a[0])).cartSub(integers{address(a[1]), false}, required[handle](address(a[2])))
}

func MPI_Win_create(a *Arguments) {
	comms.get(handle(a[4])).winCreate(address(a[0]), a[1], a[2], hints(handle(a[3])), required[handle](address(a[5])))
}

func MPI_Win_create_c(a *Arguments) {
	comms.get(handle(a[4])).winCreate(address(a[0]), a[1], a[2], hints(handle(a[3])), required[handle](address(a[5])))
}

func MPI_Win_allocate(a *Arguments) {
	comms.get(handle(a[3])).winAllocate(MPI_WIN_FLAVOR_ALLOCATE, a[0], a[1], hints(handle(a[2])), address(a[4]), required[handle](address(a[5])))
}

func MPI_Win_allocate_c(a *Arguments) {
	comms.get(handle(a[3])).winAllocate(MPI_WIN_FLAVOR_ALLOCATE, a[0], a[1], hints(handle(a[2])), address(a[4]), required[handle](address(a[5])))
}

func MPI_Win_allocate_shared(a *Arguments) {
	comms.get(handle(a[3])).winAllocate(MPI_WIN_FLAVOR_SHARED, a[0], a[1], hints(handle(a[2])), address(a[4]), required[handle](address(a[5])))
}

func MPI_Win_allocate_shared_c(a *Arguments) {
	comms.get(handle(a[3])).winAllocate(MPI_WIN_FLAVOR_SHARED, a[0], a[1], hints(handle(a[2])), address(a[4]), required[handle](address(a[5])))
}

func MPI_Win_free(a *Arguments) {
	winFree(required[handle](address(a[0])))
}

func MPI_Win_shared_query(a *Arguments) {
	windows.get(handle(a[0])).sharedQuery(a[1], integers{address(a[2]), true}, integers{address(a[3]), false}, address(a[4]))
}

func MPI_Win_shared_query_c(a *Arguments) {
	windows.get(handle(a[0])).sharedQuery(a[1], integers{address(a[2]), true}, integers{address(a[3]), true}, address(a[4]))
}

func MPI_Win_get_group(a *Arguments) {
	windows.get(handle(a[0])).getGroup(required[handle](address(a[1])))
}

func MPI_Win_fence(a *Arguments) {
	windows.get(handle(a[1])).fence(a[0])
}

func MPI_Win_lock(a *Arguments) {
	windows.get(handle(a[3])).lock(a[0], a[1], a[2])
}

func MPI_Win_unlock(a *Arguments) {
	windows.get(handle(a[1])).unlock(a[0])
}

func MPI_Win_lock_all(a *Arguments) {
	windows.get(handle(a[1])).lockAll(a[0])
}

func MPI_Win_unlock_all(a *Arguments) {
	windows.get(handle(a[0])).unlockAll()
}

func MPI_Win_flush(a *Arguments) {
	windows.get(handle(a[1])).flush(a[0])
}

func MPI_Win_flush_all(a *Arguments) {
	windows.get(handle(a[0])).flushAll()
}

func MPI_Win_sync(a *Arguments) {
	windows.get(handle(a[0])).sync()
}

func MPI_Win_flush_local(a *Arguments) {
	windows.get(handle(a[1])).flush(a[0])
}

func MPI_Win_flush_local_all(a *Arguments) {
	windows.get(handle(a[0])).flushAll()
}

func MPI_Put(a *Arguments) {
	windows.get(handle(a[7])).move(engine.Put, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], datatypes.find(handle(a[6])), nil)
}

func MPI_Put_c(a *Arguments) {
	windows.get(handle(a[7])).move(engine.Put, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], datatypes.find(handle(a[6])), nil)
}

func MPI_Rput(a *Arguments) {
	windows.get(handle(a[7])).move(engine.Put, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], datatypes.find(handle(a[6])), required[handle](address(a[8])))
}

func MPI_Rput_c(a *Arguments) {
	windows.get(handle(a[7])).move(engine.Put, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], datatypes.find(handle(a[6])), required[handle](address(a[8])))
}

func MPI_Get(a *Arguments) {
	windows.get(handle(a[7])).move(engine.Get, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], datatypes.find(handle(a[6])), nil)
}

func MPI_Get_c(a *Arguments) {
	windows.get(handle(a[7])).move(engine.Get, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], datatypes.find(handle(a[6])), nil)
}

func MPI_Rget(a *Arguments) {
	windows.get(handle(a[7])).move(engine.Get, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], datatypes.find(handle(a[6])), required[handle](address(a[8])))
}

func MPI_Rget_c(a *Arguments) {
	windows.get(handle(a[7])).move(engine.Get, address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], datatypes.find(handle(a[6])), required[handle](address(a[8])))
}

func MPI_Accumulate(a *Arguments) {
	windows.get(handle(a[8])).accumulate(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], datatypes.find(handle(a[6])), operations.get(handle(a[7])), nil)
}

func MPI_Accumulate_c(a *Arguments) {
	windows.get(handle(a[8])).accumulate(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], datatypes.find(handle(a[6])), operations.get(handle(a[7])), nil)
}

func MPI_Raccumulate(a *Arguments) {
	windows.get(handle(a[8])).accumulate(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], datatypes.find(handle(a[6])), operations.get(handle(a[7])), required[handle](address(a[9])))
}

func MPI_Raccumulate_c(a *Arguments) {
	windows.get(handle(a[8])).accumulate(address(a[0]), a[1], datatypes.find(handle(a[2])), a[3], a[4], a[5], datatypes.find(handle(a[6])), operations.get(handle(a[7])), required[handle](address(a[9])))
}

func MPI_Get_accumulate(a *Arguments) {
	windows.get(handle(a[11])).getAccumulate(address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6], a[7], a[8], datatypes.find(handle(a[9])), operations.get(handle(a[10])), nil)
}

func MPI_Get_accumulate_c(a *Arguments) {
	windows.get(handle(a[11])).getAccumulate(address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6], a[7], a[8], datatypes.find(handle(a[9])), operations.get(handle(a[10])), nil)
}

func MPI_Rget_accumulate(a *Arguments) {
	windows.get(handle(a[11])).getAccumulate(address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6], a[7], a[8], datatypes.find(handle(a[9])), operations.get(handle(a[10])), required[handle](address(a[12])))
}

func MPI_Rget_accumulate_c(a *Arguments) {
	windows.get(handle(a[11])).getAccumulate(address(a[0]), a[1], datatypes.find(handle(a[2])), address(a[3]), a[4], datatypes.find(handle(a[5])), a[6], a[7], a[8], datatypes.find(handle(a[9])), operations.get(handle(a[10])), required[handle](address(a[12])))
}

func MPI_Fetch_and_op(a *Arguments) {
	windows.get(handle(a[6])).fetchAndOp(address(a[0]), address(a[1]), datatypes.find(handle(a[2])), a[3], a[4], operations.get(handle(a[5])))
}

func MPI_Compare_and_swap(a *Arguments) {
	windows.get(handle(a[6])).compareAndSwap(address(a[0]), address(a[1]), address(a[2]), datatypes.find(handle(a[3])), a[4], a[5])
}
