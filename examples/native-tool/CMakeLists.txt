cmake_minimum_required(VERSION 3.16)
project(native-tool C)

find_package(Cruller 0.1 REQUIRED)

add_executable(native-tool native_tool.c)
target_link_libraries(native-tool PRIVATE Cruller::Cruller)
