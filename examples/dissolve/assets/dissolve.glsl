// Burns away whatever is drawn, wherever the noise is below `amount`.
uniform sampler2D grain;
uniform float amount; // from 0, whole, to 1, gone

const float RIM = 0.09;

vec4 shade(vec2 uv, vec4 tint)
{
    // The noise is fixed to the screen, so that it runs on from one letter or shape to the next.
    float left = 0.75 * texture(grain, lt_screen_uv * 0.4).r + 0.25 * texture(grain, lt_screen_uv).r;
    left -= mix(-RIM, 1.0, amount);
    vec4 c = picture(uv) * tint;
    vec3 ember = mix(vec3(1.0, 0.95, 0.6), vec3(0.9, 0.2, 0.0), clamp(2.0 * left / RIM, 0.0, 1.0));
    return vec4(mix(ember, c.rgb, smoothstep(0.5 * RIM, RIM, left)),
                c.a * smoothstep(0.0, 0.008, left));
}
