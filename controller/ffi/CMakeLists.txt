# Stadium's C API for CMake. After add_subdirectory, link stadium::static or stadium::shared.
cmake_minimum_required(VERSION 3.21)
project(stadium_ffi LANGUAGES C)

set(STADIUM_LIBRARY_DIR "" CACHE PATH "Where the built libraries are. If it is empty, Cargo builds them.")

set(folder "${STADIUM_LIBRARY_DIR}")
if(NOT folder)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/cargo/release")
endif()
set(static "${folder}/${CMAKE_STATIC_LIBRARY_PREFIX}stadium_ffi${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${folder}/${CMAKE_SHARED_LIBRARY_PREFIX}stadium_ffi${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(built "${static}" "${shared}")

add_library(stadium::static STATIC IMPORTED GLOBAL)
add_library(stadium::shared SHARED IMPORTED GLOBAL)
set_target_properties(stadium::static PROPERTIES IMPORTED_LOCATION "${static}")
set_target_properties(stadium::shared PROPERTIES IMPORTED_LOCATION "${shared}" IMPORTED_NO_SONAME TRUE)
target_include_directories(stadium::static INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
target_include_directories(stadium::shared INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")

# What Rust's standard library needs.
if(WIN32)
  list(APPEND built "${shared}.lib")
  set_target_properties(stadium::shared PROPERTIES IMPORTED_IMPLIB "${shared}.lib")
  target_link_libraries(stadium::static INTERFACE ntdll userenv ws2_32 dbghelp)
else()
  find_package(Threads REQUIRED)
  target_link_libraries(stadium::static INTERFACE Threads::Threads m ${CMAKE_DL_LIBS})
endif()

if(NOT STADIUM_LIBRARY_DIR)
  find_program(CARGO cargo REQUIRED)
  add_custom_target(stadium_cargo
    COMMAND "${CARGO}" build --locked --release --package stadium-ffi
            --target-dir "${CMAKE_CURRENT_BINARY_DIR}/cargo"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS ${built}
    USES_TERMINAL VERBATIM)
  add_dependencies(stadium::static stadium_cargo)
  add_dependencies(stadium::shared stadium_cargo)
endif()
