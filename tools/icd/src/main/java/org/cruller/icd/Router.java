package org.cruller.icd;

import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.Event;
import org.cruller.runtime.MemoryType;
import org.cruller.runtime.OpenClException;

/** Sends each entry point to its code. One that needs a single call of the Java API is written here. */
final class Router {
    private Router() {}

    static void route(EntryPoint entryPoint, Call call) {
        switch (entryPoint) {
            case processExit -> call.callee().notifyExit();

            case clGetPlatformIDs -> throw PlatformCalls.wrongIdsCall();
            case clGetPlatformInfo -> throw PlatformCalls.wrongInfoCall(call);
            // The compiler runs in child processes, so it is never loaded.
            case clUnloadCompiler -> {}
            case clUnloadPlatformCompiler -> call.platform();

            case clGetDeviceIDs -> DeviceCalls.getIds(call);
            case clGetDeviceInfo -> DeviceCalls.getInfo(call);
            case clCreateSubDevices -> DeviceCalls.createSubDevices(call);
            // A root device has no reference count.
            case clRetainDevice, clReleaseDevice -> call.device();
            case clGetDeviceAndHostTimer -> DeviceCalls.getDeviceAndHostTimer(call);
            case clGetHostTimer -> DeviceCalls.getHostTimer(call);

            case clCreateContext -> ContextCalls.create(call);
            case clCreateContextFromType -> ContextCalls.createFromType(call);
            case clRetainContext -> call.context().retain();
            case clReleaseContext -> call.context().release();
            case clGetContextInfo -> ContextCalls.getInfo(call);
            case clSetContextDestructorCallback -> ContextCalls.setDestructorCallback(call);

            case clCreateCommandQueue -> QueueCalls.create(call);
            case clCreateCommandQueueWithProperties -> QueueCalls.createWithProperties(call);
            case clRetainCommandQueue -> call.anyQueue().retain();
            case clReleaseCommandQueue -> call.anyQueue().release();
            case clGetCommandQueueInfo -> QueueCalls.getInfo(call);
            case clSetDefaultDeviceCommandQueue -> DeviceQueueCalls.setDefault(call);
            case clSetCommandQueueProperty -> QueueCalls.setProperty(call);
            // Commands make progress by themselves.
            case clFlush -> call.queue();
            case clFinish -> call.queue().finish();
            case clEnqueueMarker -> QueueCalls.enqueueMarker(call);
            case clEnqueueBarrier -> call.queue().enqueueBarrier();
            case clEnqueueWaitForEvents -> call.queue().enqueueBarrier(call.events());
            case clEnqueueMarkerWithWaitList -> call.giveEvent(call.queue().enqueueMarker(call.waitList()));
            case clEnqueueBarrierWithWaitList -> call.giveEvent(call.queue().enqueueBarrier(call.waitList()));

            case clRetainMemObject -> call.memory().retain();
            case clReleaseMemObject -> call.memory().release();
            case clGetMemObjectInfo -> MemoryCalls.getInfo(call);
            case clSetMemObjectDestructorCallback -> MemoryCalls.setDestructorCallback(call);
            case clEnqueueUnmapMemObject -> MemoryCalls.unmap(call);
            case clEnqueueMigrateMemObjects -> MemoryCalls.migrate(call);

            case clCreateBuffer -> BufferCalls.create(call);
            case clCreateBufferWithProperties -> BufferCalls.createWithProperties(call);
            case clCreateSubBuffer -> BufferCalls.createSubBuffer(call);
            case clEnqueueReadBuffer -> BufferCalls.read(call);
            case clEnqueueWriteBuffer -> BufferCalls.write(call);
            case clEnqueueCopyBuffer -> BufferCalls.copy(call);
            case clEnqueueFillBuffer -> BufferCalls.fill(call);
            case clEnqueueMapBuffer -> BufferCalls.map(call);
            case clEnqueueReadBufferRect -> BufferCalls.transferRect(call, Direction.READ);
            case clEnqueueWriteBufferRect -> BufferCalls.transferRect(call, Direction.WRITE);
            case clEnqueueCopyBufferRect -> BufferCalls.copyRect(call);

            case clSVMAlloc -> SvmCalls.allocate(call);
            case clSVMFree -> SvmCalls.free(call);
            case clEnqueueSVMFree -> SvmCalls.enqueueFree(call);
            case clEnqueueSVMMemcpy -> SvmCalls.copy(call);
            case clEnqueueSVMMemFill -> SvmCalls.fill(call);
            case clEnqueueSVMMap -> SvmCalls.map(call);
            case clEnqueueSVMUnmap -> call.giveEvent(call.queue().shared().enqueueUnmap(call.word(), call.waitList()));
            case clEnqueueSVMMigrateMem -> SvmCalls.migrate(call);
            case clSetKernelArgSVMPointer -> call.kernel().setPointer(call.integer(), call.word());
            case clSetKernelExecInfo -> SvmCalls.setExecInfo(call);

            case clCreateImage -> ImageCalls.create(call);
            case clCreateImageWithProperties -> ImageCalls.createWithProperties(call);
            case clCreateImage2D -> ImageCalls.createOfType(call, MemoryType.IMAGE2D);
            case clCreateImage3D -> ImageCalls.createOfType(call, MemoryType.IMAGE3D);
            case clGetSupportedImageFormats -> ImageCalls.getSupportedFormats(call);
            case clGetImageInfo -> ImageCalls.getInfo(call);
            case clEnqueueReadImage -> ImageCalls.transfer(call, Direction.READ);
            case clEnqueueWriteImage -> ImageCalls.transfer(call, Direction.WRITE);
            case clEnqueueCopyImage -> ImageCalls.copy(call);
            case clEnqueueCopyImageToBuffer -> ImageCalls.copyToBuffer(call);
            case clEnqueueCopyBufferToImage -> ImageCalls.copyFromBuffer(call);
            case clEnqueueFillImage -> ImageCalls.fill(call);
            case clEnqueueMapImage -> ImageCalls.map(call);

            case clCreatePipe -> PipeCalls.create(call);
            case clGetPipeInfo -> PipeCalls.getInfo(call);

            case clCreateSampler -> SamplerCalls.create(call);
            case clCreateSamplerWithProperties -> SamplerCalls.createWithProperties(call);
            case clRetainSampler -> call.sampler().retain();
            case clReleaseSampler -> call.sampler().release();
            case clGetSamplerInfo -> SamplerCalls.getInfo(call);

            case clCreateProgramWithSource -> ProgramCalls.createWithSource(call);
            case clCreateProgramWithBinary -> ProgramCalls.createWithBinary(call);
            case clCreateProgramWithBuiltInKernels -> ProgramCalls.createWithBuiltInKernels(call);
            case clRetainProgram -> call.program().retain();
            case clReleaseProgram -> ProgramCalls.release(call);
            case clBuildProgram -> ProgramCalls.build(call);
            case clCompileProgram -> ProgramCalls.compile(call);
            case clLinkProgram -> ProgramCalls.link(call);
            case clGetProgramInfo -> ProgramCalls.getInfo(call);
            case clGetProgramBuildInfo -> ProgramCalls.getBuildInfo(call);

            case clCreateKernel -> KernelCalls.create(call);
            case clCreateKernelsInProgram -> KernelCalls.createAll(call);
            case clCloneKernel -> call.giveObject(call.kernel().copy());
            case clRetainKernel -> call.kernel().retain();
            case clReleaseKernel -> call.kernel().release();
            case clSetKernelArg -> KernelCalls.setArgument(call);
            case clEnqueueNDRangeKernel -> KernelCalls.enqueueRange(call);
            case clEnqueueTask -> call.giveEvent(call.queue().enqueueTask(call.kernel(), call.waitList()));
            case clGetKernelInfo -> KernelQueries.getInfo(call);
            case clGetKernelWorkGroupInfo -> KernelQueries.getWorkGroupInfo(call);
            case clGetKernelSubGroupInfo, clGetKernelSubGroupInfoKHR -> SubGroupQueries.getInfo(call);
            case clGetKernelArgInfo -> KernelQueries.getArgumentInfo(call);

            case clCreateUserEvent -> call.giveObject(call.context().createUserEvent());
            case clSetUserEventStatus -> EventCalls.setUserStatus(call);
            case clRetainEvent -> call.event().retain();
            case clReleaseEvent -> call.event().release();
            case clWaitForEvents -> Event.awaitAll(call.events());
            case clSetEventCallback -> EventCalls.setCallback(call);
            case clGetEventInfo -> EventCalls.getInfo(call);
            case clGetEventProfilingInfo -> EventCalls.getProfilingInfo(call);

            case cruller_start -> InstrumentCalls.start(call);
            case cruller_add_faults -> InstrumentCalls.addFaults(call);
            case cruller_clear_faults -> call.callee().instruments().clearFaults();
            case cruller_take_finding -> InstrumentCalls.takeFinding(call);
            case cruller_kernel_times -> InstrumentCalls.kernelTimes(call);
            case cruller_reset_times -> call.callee().instruments().resetTimes();

            default -> throw new OpenClException(ErrorCode.INVALID_OPERATION, "Cruller does not have this function");
        }
    }
}
