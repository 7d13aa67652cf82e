// A ring that bends the picture as a lens would, and parts its colours a little.
uniform vec2 middle;    // in uv
uniform float radius;   // in heights of the picture
uniform float strength; // from 0 to 1

const float WIDTH = 0.1;

vec4 shade(vec2 uv, vec4 tint)
{
    vec2 shape = vec2(lt_source_size.x / lt_source_size.y, 1.0);
    vec2 away = (uv - middle) * shape;
    float far = max(length(away), 1e-4);
    float across = clamp((far - radius) / WIDTH, -1.0, 1.0);
    float lens = across * (1.0 - across * across) * (1.0 - across * across);
    vec2 bend = away / far / shape * lens * strength * 0.07;
    return vec4(picture(uv - 1.15 * bend).r, picture(uv - bend).g, picture(uv - 0.85 * bend).b, 1.0);
}
