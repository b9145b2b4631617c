import org.cruller.runtime.*;

void main() {
    String source = """
            kernel void saxpy(float a, global const float *x, global float *y) {
                size_t i = get_global_id(0);
                y[i] += a * x[i];
            }
            """;
    float[] values = {10, 20, 30, 40};
    try (Device device = Device.open();
            Context context = device.createContext();
            CommandQueue queue = context.createQueue();
            Program program = context.buildProgram(source);
            Kernel saxpy = program.createKernel("saxpy");
            Buffer x = context.createBuffer(new float[] {1, 2, 3, 4});
            Buffer y = context.createBuffer(values)) {
        queue.enqueue(saxpy.setArguments(2f, x, y), NdRange.of(values.length));
        queue.read(y, values);
        IO.println(Arrays.toString(values));
    }
}
