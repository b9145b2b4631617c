# Defines Cruller::Cruller, which has cruller.h and the OpenCL functions.
if(TARGET Cruller::Cruller)
  return()
endif()
get_filename_component(Cruller_HOME "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(Cruller::Cruller SHARED IMPORTED)
set_target_properties(Cruller::Cruller PROPERTIES
  IMPORTED_LOCATION "${Cruller_HOME}/opencl/libcruller.so"
  IMPORTED_SONAME libOpenCL.so.1
  INTERFACE_INCLUDE_DIRECTORIES "${Cruller_HOME}/include"
  INTERFACE_LINK_DIRECTORIES "${Cruller_HOME}/opencl"
  # This lets the program set its own fault handlers without displacing the JVM's.
  INTERFACE_LINK_LIBRARIES "-Wl,--push-state,--no-as-needed,-lcruller-signal,--pop-state")
