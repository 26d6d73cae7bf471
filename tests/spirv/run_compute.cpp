// Runs a compute shader, 1024 invocations of it, over a buffer of seeded words at binding 0, and
// writes the buffer to standard output. Exits with 77 if there is no device.
// usage: run_compute SHADER.spv
#include <vulkan/vulkan.h>

#include <cstdio>
#include <cstdlib>
#include <random>

#include "support/files.hpp"

namespace {

constexpr std::uint32_t kInvocations = 1024;
constexpr std::size_t kWords = std::size_t{kInvocations} * 64;

void check(VkResult result) {
  if (result != VK_SUCCESS) std::exit(1);
}

// The process is short, so nothing is destroyed.
template <class Handle, class Info>
Handle create(VkResult (*function)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              VkDevice device, const Info& info) {
  Handle handle{};
  check(function(device, &info, nullptr, &handle));
  return handle;
}

VkDevice open_device() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .apiVersion = VK_API_VERSION_1_1};
  const VkInstanceCreateInfo about{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                   .pApplicationInfo = &application};
  VkInstance instance{};
  VkPhysicalDevice physical{};
  std::uint32_t count = 1;
  if (vkCreateInstance(&about, nullptr, &instance) < 0 ||
      vkEnumeratePhysicalDevices(instance, &count, &physical) < 0 || count == 0) {
    std::exit(77);
  }
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkPhysicalDeviceFeatures features{.shaderInt64 = VK_TRUE};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .pEnabledFeatures = &features};
  VkDevice device{};
  check(vkCreateDevice(physical, &info, nullptr, &device));
  return device;
}

void dispatch(VkDevice device, const std::string& code, VkBuffer buffer) {
  constexpr VkDescriptorType kKind = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  const VkDescriptorSetLayoutBinding binding{0, kKind, 1, VK_SHADER_STAGE_COMPUTE_BIT};
  VkDescriptorSetLayout set_layout = create(
      vkCreateDescriptorSetLayout, device,
      VkDescriptorSetLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                      .bindingCount = 1,
                                      .pBindings = &binding});
  VkPipelineLayout layout =
      create(vkCreatePipelineLayout, device,
             VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .setLayoutCount = 1,
                                        .pSetLayouts = &set_layout});
  VkShaderModule shader = create(
      vkCreateShaderModule, device,
      VkShaderModuleCreateInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                               .codeSize = code.size(),
                               .pCode = reinterpret_cast<const std::uint32_t*>(code.data())});
  const VkComputePipelineCreateInfo compute{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = shader,
                .pName = "main"},
      .layout = layout};
  VkPipeline pipeline{};
  check(vkCreateComputePipelines(device, {}, 1, &compute, nullptr, &pipeline));

  const VkDescriptorPoolSize size{kKind, 1};
  const VkDescriptorSetAllocateInfo set_info{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
      create(vkCreateDescriptorPool, device,
             VkDescriptorPoolCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0,
                                        1, 1, &size}),
      1, &set_layout};
  VkDescriptorSet set{};
  check(vkAllocateDescriptorSets(device, &set_info, &set));
  const VkDescriptorBufferInfo whole{buffer, 0, VK_WHOLE_SIZE};
  const VkWriteDescriptorSet write{
      VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, 0, 0, 1, kKind, nullptr, &whole};
  vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);

  const VkCommandBufferAllocateInfo commands_info{
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
      create(vkCreateCommandPool, device,
             VkCommandPoolCreateInfo{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO}),
      VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  VkCommandBuffer commands{};
  check(vkAllocateCommandBuffers(device, &commands_info, &commands));
  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &begin));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, nullptr);
  vkCmdDispatch(commands, kInvocations, 1, 1);
  check(vkEndCommandBuffer(commands));
  VkQueue queue{};
  vkGetDeviceQueue(device, 0, 0, &queue);
  const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands};
  check(vkQueueSubmit(queue, 1, &submit, {}));
  check(vkQueueWaitIdle(queue));
}

}  // namespace

// It is for Mesa's software driver, which has one queue family and one, coherent, memory type.
int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  VkDevice device = open_device();
  VkBuffer buffer = create(vkCreateBuffer, device,
                           VkBufferCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                              .size = kWords * 4,
                                              .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT});
  VkDeviceMemory memory =
      create(vkAllocateMemory, device,
             VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, kWords * 4, 0});
  check(vkBindBufferMemory(device, buffer, memory, 0));
  void* mapped = nullptr;
  check(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  std::mt19937 random(1);
  for (std::size_t i = 0; i < kWords; ++i) {
    static_cast<std::int32_t*>(mapped)[i] = static_cast<std::int32_t>(random()) >> (i / 64 % 32);
  }
  dispatch(device, surefold::read_file(argv[1]), buffer);
  return std::fwrite(mapped, 4, kWords, stdout) == kWords ? 0 : 1;
} catch (const std::exception&) {
  return 2;
}
