hazegen_add_layer(sweep . PUBLIC hazegen_clip)
