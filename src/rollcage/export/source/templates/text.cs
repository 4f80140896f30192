readonly byte[] utf8 = new byte[3 * ({{most_bytes}} + 1)];

// Puts text in the `size` places from observation[start] on. What doesn't fit is dropped.
public void SetText(float[] observation, int start, int size, string text)
{
    int length = System.Text.Encoding.UTF8.GetBytes(text, 0, Math.Min(text.Length, size + 1), utf8, 0);
    for (int i = 0; i < size; i++) observation[start + i] = i < length ? utf8[i] : 0;
}
