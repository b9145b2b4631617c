package org.cruller.runtime.driver;

/**
 * A 2D image in a buffer.
 *
 * @param channelOrder OpenCL's {@code cl_channel_order}
 * @param channelType OpenCL's {@code cl_channel_type}
 */
public record ImageSurface(int width, int height, int rowPitch, int channelOrder, int channelType, Tiling tiling) {}
