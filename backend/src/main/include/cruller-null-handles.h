// clang 20 crashes on its own header's spelling of these two.
#pragma clang system_header

#ifdef __opencl_c_pipes
#undef CLK_NULL_RESERVE_ID
#define CLK_NULL_RESERVE_ID __cruller_null_reserve_id()
reserve_id_t __attribute__((__const__)) __cruller_null_reserve_id(void);
#endif

#ifdef __opencl_c_device_enqueue
#undef CLK_NULL_EVENT
#define CLK_NULL_EVENT __cruller_null_event()
clk_event_t __attribute__((__const__)) __cruller_null_event(void);
#endif
