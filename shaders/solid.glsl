in vec4 place;
in vec3 axis_x;
in vec3 axis_y;
in vec3 axis_z;
in vec4 colour;
in vec3 finish;  // Opacity, and where in the marble this die was cut.
