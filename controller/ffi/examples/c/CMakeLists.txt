cmake_minimum_required(VERSION 3.21)
project(home_run LANGUAGES C)

set(STADIUM_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../../../.." CACHE PATH "Stadium's checkout")
add_subdirectory("${STADIUM_DIR}/controller/ffi" stadium)

add_executable(home_run home_run.c)
target_link_libraries(home_run PRIVATE stadium::static)

# The same program with the shared library, which on Windows must lie beside it.
add_executable(home_run_shared home_run.c)
target_link_libraries(home_run_shared PRIVATE stadium::shared)
if(WIN32)
  add_custom_command(TARGET home_run_shared POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:stadium::shared> $<TARGET_FILE_DIR:home_run_shared>)
endif()
