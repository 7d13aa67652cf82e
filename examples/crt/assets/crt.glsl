// An old television: curved glass, scan lines, colours that stray, and dark corners.
uniform float lines;

vec4 shade(vec2 uv, vec4 tint)
{
    vec2 from_middle = 2.0 * uv - 1.0;
    from_middle *= 1.0 + 0.07 * from_middle.yx * from_middle.yx;
    uv = 0.5 + 0.5 * from_middle;

    vec2 stray = vec2(1.5 * lt_pixel_size.x, 0.0);
    vec3 c = vec3(picture(uv + stray).r, picture(uv).g, picture(uv - stray).b);
    c *= 1.0 - 0.3 * cos(6.2831853 * lines * uv.y);
    c *= 1.0 + 0.03 * sin(9.0 * uv.y - 4.0 * lt_seconds); // a hum that rolls down

    vec2 inside = max(1.0 - from_middle * from_middle, 0.0);
    return vec4(c * pow(inside.x * inside.y, 0.25), 1.0);
}
