# Scene art, which both the kernels and the reference compile. It may see neither's headers.
hazegen_add_layer(art . PUBLIC hazegen_core hazegen_picture)
