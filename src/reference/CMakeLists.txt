hazegen_add_layer(reference . PUBLIC hazegen_air PRIVATE hazegen_art)
# The lattice hash is defined without fused multiply-adds.
target_compile_options(hazegen_reference PRIVATE -ffp-contract=off)
