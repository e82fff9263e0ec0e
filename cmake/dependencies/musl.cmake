# musl's sin, pow and their kin, for the engine and for Ruby. Each system's own give other last digits,
# and glibc's differ even between CPUs, so a recording would not repeat. The objects are linked into
# every program, where they take the place of the system's. What IEEE 754 defines exactly, such as sqrt
# and fmod, still comes from the system.
gmr_fetch(musl)
set(musl_files ${GMR_MATHS_FUNCTIONS} __cos __sin __tan __rem_pio2 __rem_pio2_large __expo2
    __math_divzero __math_invalid __math_oflow __math_uflow __math_xflow
    exp_data log_data log2_data pow_data)
list(REMOVE_ITEM musl_files erfc)  # erf.c has it
list(TRANSFORM musl_files REPLACE ".+" "${musl_SOURCE}/src/math/\\0.c")

# They see musl's math.h and no header of the system's, so this stands in for the rest of musl.
set(musl_headers "${PROJECT_BINARY_DIR}/generated/musl")
file(COPY "${musl_SOURCE}/include/math.h" DESTINATION "${musl_headers}")
file(CONFIGURE OUTPUT "${musl_headers}/features.h" CONTENT "#define hidden\n#define _GNU_SOURCE 1\n")
file(CONFIGURE OUTPUT "${musl_headers}/bits/alltypes.h" CONTENT
     "typedef float float_t;\ntypedef double double_t;\n")
file(CONFIGURE OUTPUT "${musl_headers}/endian.h" CONTENT
     "#define __LITTLE_ENDIAN 1\n#define __BIG_ENDIAN 2\n#define __BYTE_ORDER 1\n")

add_library(musl_maths OBJECT ${musl_files})

# Box2D's one inexact function, as gmr_sincosf. Under a name of its own, no compiler rewrites its calls.
set(musl_float_files sincosf __sindf __cosdf __rem_pio2f __rem_pio2_large)
list(TRANSFORM musl_float_files REPLACE ".+" "\\0=gmr_\\0" OUTPUT_VARIABLE musl_float_names)
list(TRANSFORM musl_float_files REPLACE ".+" "${musl_SOURCE}/src/math/\\0.c")
add_library(musl_sincosf STATIC ${musl_float_files})
target_compile_definitions(musl_sincosf PRIVATE ${musl_float_names})

foreach(library musl_maths musl_sincosf)
  target_include_directories(${library} PRIVATE "${musl_headers}" "${musl_SOURCE}/src/internal"
                             "${musl_SOURCE}/arch/generic")
  # Hidden, so that a graphics driver keeps the functions that it was built for.
  target_compile_options(${library} PRIVATE -std=c99 -O2 -w -ffreestanding -fbuiltin -fvisibility=hidden
                         -ffunction-sections -fdata-sections)
endforeach()
