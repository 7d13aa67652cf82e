// Half of a blur, along one axis. The first half also leaves out what is not bright.
uniform vec2 along;      // from one sample to the next, in pixels
uniform float threshold;

vec4 shade(vec2 uv, vec4 tint)
{
    vec3 sum = vec3(0.0);
    for (int i = -4; i <= 4; i++) {
        vec3 c = picture(uv + float(i) * along * lt_pixel_size).rgb;
        sum += max(c - threshold, 0.0) * exp(-0.13 * float(i * i));
    }
    return vec4(0.28 * sum, 1.0);
}
