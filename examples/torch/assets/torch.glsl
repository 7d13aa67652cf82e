// Leaves the finished picture in moonlight, except around three flames.
uniform vec3 torches[3]; // where each is, in uv, and how far it reaches, in heights of the picture

vec4 shade(vec2 uv, vec4 tint)
{
    vec2 shape = vec2(lt_source_size.x / lt_source_size.y, 1.0);
    vec3 light = vec3(0.1, 0.12, 0.24);
    for (int i = 0; i < 3; i++) {
        float t = lt_seconds + 17.0 * float(i);
        float reach = torches[i].z * (1.0 + 0.04 * sin(11.0 * t) + 0.03 * sin(23.0 * t));
        float near = max(1.0 - length((uv - torches[i].xy) * shape) / reach, 0.0);
        light += vec3(2.9, 1.7, 0.6) * near * near;
    }
    return vec4(picture(uv).rgb * light, 1.0);
}
