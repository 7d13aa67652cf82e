vec4 shade(vec2 uv, vec4 tint)
{
    vec4 c = picture(uv);
    return vec4(0.0, step(0.3, c.r + c.g + c.b), 0.0, 1.0);
}
